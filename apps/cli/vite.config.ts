import { defineConfig } from 'vite';

/** Only the thread that reads documents uses these, and it is not bundled. */
const READERS = ['html-to-text', 'mammoth', 'marked', 'unpdf'];

/**
 * A command loads one of our files only if it uses an export of it. Otherwise an index would bring along all that it
 * lists. The first rule that matches holds.
 */
const moduleSideEffects = [
  { test: /keep-host-agent/, sideEffects: true },
  { test: /@nestjs[\\/]swagger/, sideEffects: false },
  { test: /node_modules/, sideEffects: true },
  { external: false, sideEffects: false },
];

// Bundles what tsc has compiled, since finding and linking 2,000 modules would be half of a short command's time.
export default defineConfig({
  // The catalogues are parsed faster as JSON than as code.
  json: { stringify: true, namedExports: false },
  ssr: {
    noExternal: true,
    // The first two find files beside their own. pg-boss must be the one that a host in the same project migrates with.
    // The fifth is installed only by those who sign in to Entra ID.
    external: ['@electric-sql/pglite', 'fs-native-extensions', 'pg-boss', 'pg', '@azure/identity', ...READERS],
  },
  build: {
    ssr: '../../dist/apps/cli/main.js',
    outDir: '../../dist/command',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      treeshake: { moduleSideEffects },
      checks: { ineffectiveDynamicImport: false },
      // Nest's optional packages, which it asks for only where they are used.
      external: [/^@nestjs\/(microservices|websockets)/, /^class-(validator|transformer)/, /^@fastify\//],
      // Nest and TypeORM go by the names of classes, and a stack trace should still say where it was.
      output: { keepNames: true, minify: { compress: false, mangle: false, codegen: { removeWhitespace: true } } },
    },
  },
});
