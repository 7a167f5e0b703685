const common = {
  testMatch: ['**/*.test.ts'],
  testEnvironmentOptions: { customExportConditions: ['etterprov-source', 'node'] },
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
          experimental: { keepImportAttributes: true },
        },
      },
    ],
  },
};

export default {
  testTimeout: 120_000,
  // Each worker holds an embedded database, and some start further processes.
  maxWorkers: 2,
  projects: [
    { ...common, displayName: 'unit', roots: ['apps', 'libs', 'i18n'] },
    {
      ...common,
      displayName: 'whole',
      roots: ['test'],
      testPathIgnorePatterns: ['<rootDir>/test/browser/', '<rootDir>/test/installed/'],
      globalSetup: './test/support/global-setup.ts',
      globalTeardown: './test/support/global-teardown.ts',
    },
  ],
};
