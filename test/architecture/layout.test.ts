import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { faultsOf } from './layout.ts';
import { importsOf } from './scanning.ts';

const ROOT = fileURLToPath(new URL('../../', import.meta.url));
const { imports, dependencies, peerDependencies } = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));

function sourcesIn(...folders) {
  const exempt = ['**/*.test.*', '**/*.test-support.*'];
  return ts.sys
    .readDirectory(ROOT, ['.ts', '.tsx', '.mts', '.cts', '.js'], exempt, folders)
    .map((path) => relative(ROOT, path));
}

test('every source file keeps to the layout', () => {
  const paths = sourcesIn('apps', 'libs', 'i18n', 'migrations');
  const faults = paths.flatMap((path) =>
    faultsOf(path, readFileSync(ROOT + path, 'utf8'), imports).map((fault) => `${path}: ${fault}`),
  );
  expect(paths).toEqual(expect.arrayContaining(['i18n/index.ts', 'libs/platform/runs/index.ts']));
  expect(faults).toEqual([]);
});

test('what is not bundled imports only packages that an installation has', () => {
  const packages = sourcesIn('libs', 'i18n', 'migrations')
    .flatMap((path) => importsOf(readFileSync(ROOT + path, 'utf8'), path))
    .filter((name) => !/^[.#]/.test(name) && !isBuiltin(name))
    .map((name) => /^(@[^/]+\/)?[^/]+/.exec(name)[0]);
  expect(packages).toContain('zod');
  expect(packages.filter((name) => !(name in { ...dependencies, ...peerDependencies }))).toEqual([]);
});

test.each([
  ['libs/rules/a.ts', '#platform', 'libs/rules may not import libs/platform'],
  ['libs/formats/a.ts', '#models', 'libs/formats may not import libs/models'],
  ['i18n/a.ts', '#contracts', 'i18n may not import libs/contracts'],
  ['libs/platform/a.ts', '#migrations', 'libs/platform may not import migrations'],
  ['libs/platform/a.ts', '#testing', 'libs/platform may not import libs/testing'],
  ['libs/platform/runs/a.ts', '#platform', 'libs/platform may not import libs/platform'],
  ['libs/testing/a.ts', '#server', 'libs/testing may not import apps/server'],
  ['apps/portal/a.ts', '#database', 'apps/portal may not import libs/database'],
  ['libs/models/a.ts', '../rules/usage/ledger.ts', 'libs/rules is imported only by its # name'],
  ['libs/models/a.ts', 'etterprov/testing', 'the package does not import itself by name'],
  ['libs/extra/a.ts', 'zod', 'libs/extra has no place in the order of libraries'],
  ['libs/platform/extra/a.ts', 'zod', 'extra has no place in the order of features'],
  ['libs/platform/runs/deep/a.ts', '../../gates/index.ts', 'runs may not import gates'],
  ['libs/platform/runs/a.ts', '../index.ts', 'runs may not import libs/platform/index.ts'],
  ['libs/platform/runs/a.ts', '../judging/judge.ts', 'judging is imported only through its index'],
  ['libs/platform/a.ts', './runs/runs.ts', 'runs is imported only through its index'],
  ['libs/platform/a.ts', 'openai/resources', 'only libs/models imports openai/resources'],
  ['apps/cli/a.ts', '@anthropic-ai/sdk', 'only libs/models imports @anthropic-ai/sdk'],
  ['libs/rules/a.ts', 'node:fs', 'libs/rules runs in a browser too, and may not import node:fs'],
  ['libs/contracts/a.ts', 'crypto', 'libs/contracts runs in a browser too, and may not import crypto'],
  ['i18n/a.ts', 'node:util', 'i18n runs in a browser too, and may not import node:util'],
])('%s is refused an import of %s', (path, name, fault) => {
  expect(faultsOf(path, `import { a } from '${name}';`, imports)).toEqual([fault]);
});

test('a subpath is no way past an index', () => {
  const subpaths = { '#ledger': { 'etterprov-source': './libs/rules/usage/ledger.ts' } };
  expect(faultsOf('libs/models/a.ts', `import '#ledger';`, subpaths)).toEqual([
    'libs/rules is imported only through its index',
  ]);
});

test.each([
  `import type { A } from 'openai';`,
  `export * as sdk from 'openai';`,
  `const load = () => import('openai');`,
  `type Client = import('openai').OpenAI;`,
  `createRequire(import.meta.url)('openai');`,
])('%s counts as an import', (text) => {
  expect(faultsOf('libs/formats/a.ts', text, imports)).toEqual(['only libs/models imports openai']);
});

test.each([
  'process.env.KEY',
  `process['env']`,
  'const { env } = process;',
  'globalThis.process.env',
  `import { env } from 'node:process';`,
])('%s is refused in a library, and allowed in an app', (text) => {
  expect(faultsOf('libs/models/a.ts', text, imports)).toEqual(['a library reads no environment variable']);
  expect(faultsOf('apps/cli/a.ts', text, imports)).toEqual([]);
});

test('comments, strings and other members of process break no rule', () => {
  const text = `// import 'openai'; process.env\nconst a = "import 'openai'; process.env" + process.pid + job.process;`;
  expect(faultsOf('libs/formats/a.ts', text, imports)).toEqual([]);
});
