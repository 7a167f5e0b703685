import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { getConstructionPlans } from 'pg-boss';
import ts from 'typescript';
import { JOBS_VERSION } from '../../libs/database/schema-state.ts';
import { importsOf } from './scanning.ts';

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

test.each([
  ['@electric-sql/pglite', 'libs/database/embedded/runtime.ts'],
  ['commander', 'apps/cli/commander-wording.ts'],
  ['pg', 'libs/database/pooler.ts'],
  ['pg-boss', 'libs/database/schema-state.ts'],
])('%s is held at one version, since %s relies on more than its docs promise', (name) => {
  expect({ ...dependencies, ...devDependencies }[name]).toMatch(/^\d+\.\d+\.\d+$/);
});

test('no path inside a package is imported, other than these', () => {
  const inside = ts.sys
    .readDirectory('.', ['.ts', '.tsx'], ['**/*.test.*'], ['apps', 'libs', 'i18n', 'migrations'])
    .flatMap((path) => importsOf(readFileSync(path, 'utf8'), path))
    .filter((name) => /^(@[^/]+\/[^/]+|\w[^/]*)\//.test(name) && !isBuiltin(name));
  const documented = [
    '@digdir/designsystemet-css/theme',
    'ajv/dist/2020.js',
    'eventsource-parser/stream',
    'react-dom/client',
  ];
  expect(new Set(inside)).toEqual(new Set([...documented, 'pg-boss/package.json']));
});

test("pg-boss's package.json names the version of the schema that it makes", () => {
  expect(getConstructionPlans('jobs')).toContain(`INSERT INTO jobs.version(version) VALUES ('${JOBS_VERSION}')`);
});

test('PGlite still cannot sync a file, and its runtime has the parts that are patched or called', () => {
  const script = `
    import { PGlite } from '@electric-sql/pglite';
    import { beforeStart } from './dist/libs/database/embedded/runtime.js';
    const look = beforeStart(({ FS, NODEFS: { stream_ops, isWindows, tryFSOperation } }) => {
      const parts = { ...FS, ...stream_ops, isWindows, tryFSOperation };
      const kinds = Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, typeof part]));
      console.log(JSON.stringify({ kinds, writeArity: stream_ops.write.length, start: PGlite.defaultStartParams }));
      process.exit();
    });
    await PGlite.create({ extensions: { look } });`;
  const { kinds, writeArity, start } = JSON.parse(
    execFileSync(process.execPath, ['--input-type=module', '-e', script]),
  );
  expect(kinds).not.toHaveProperty('fsync');
  expect(start).toContain('-F');
  expect(writeArity).toBe(5);
  expect(kinds).toMatchObject({
    isWindows: 'boolean',
    tryFSOperation: 'function',
    mkdirTree: 'function',
    writeFile: 'function',
  });
});
