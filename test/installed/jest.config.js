import browser from '../browser/jest.config.js';

// One file at a time, since they share a tarball.
export default { ...browser, displayName: 'installed', roots: ['test/installed'], maxWorkers: 1, testTimeout: 900_000 };
