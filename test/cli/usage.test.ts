import { readFileSync } from 'node:fs';
import { scratchFolder } from '../support/databases.ts';
import { EXHAUSTIVE, firstOrAll } from '../support/exhaustive.ts';
import { Command } from '../support/processes.ts';
import { loadedPackages } from './loaded-packages.ts';

const etterprov = (args, env) => new Command(args, { env }).ended;

test('--version prints the version of the package', async () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(await etterprov(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
});

test('help loads neither Nest nor zod', async () => {
  const { code, stderr } = await etterprov(['run', '--help'], { NODE_DEBUG: 'esm' });
  expect([code, loadedPackages(stderr)]).toEqual([0, ['commander']]);
});

test("a run finds its compiled code valid after another command, and loads none of the server's", async () => {
  const env = { TMPDIR: scratchFolder(), NODE_DEBUG: 'esm', NODE_DEBUG_NATIVE: 'COMPILE_CACHE' };
  for (const args of [
    ['run', 'cases.csv'],
    ['serve', '--config', 'missing.yaml'],
  ])
    await etterprov(args, env);
  const { stderr } = await etterprov(['run', 'cases.csv'], env);
  expect([stderr.includes('was accepted'), stderr.includes('was rejected')]).toEqual([true, false]);
  expect(loadedPackages(stderr)).toContain('nest');
  expect(loadedPackages(stderr)).not.toContain('swagger');
});

test.each(
  firstOrAll([
    [['run', '--help'], {}, 'Usage:'],
    [['run', '--help', '--lang', 'nb'], {}, 'Bruk:'],
    [['runs', '--lang', 'nb', 'list', '--help'], {}, 'Bruk:'],
    [['--help'], { LANG: 'nn_NO.UTF-8' }, 'Bruk:'],
    [['--lang=en', '--help'], { LANG: 'nb_NO.UTF-8' }, 'Usage:'],
  ]),
)('%j with %j is headed %s', async (args, env, title) => {
  expect((await etterprov(args, env)).stdout.split(' ')[0]).toBe(title);
});

test.each([
  [['--help'], ['Bruk:', 'Valg:', 'Kommandoer:']],
  [
    ['run', '--help'],
    ['Bruk:', 'Argumenter:', 'Valg:', 'Returkoder:'],
  ],
])('%j in bokmål has none of commander’s English headings', async (args, headings) => {
  expect((await etterprov(args, { LANG: 'nb_NO.UTF-8' })).stdout.match(/^\w+:/gm)).toEqual(headings);
});

const MISTAKES = [
  [[], 'Usage: etterprov'],
  [['rnu'], 'There is no command named rnu. Did you mean run?\n'],
  [['runs', 'lsit'], 'There is no command named lsit. Did you mean list?\n'],
  [['frobnicate'], 'There is no command named frobnicate. See etterprov --help.\n'],
  [['run', '-5', '--servce', 'a'], 'There is no option named --servce. Did you mean --service?\n'],
  [['run', 'a.csv', '-x'], 'There is no option named -x. See etterprov --help.\n'],
  [['run', '--lang', 'nb'], 'Argumentet <file> mangler.'],
  [['run', 'my', 'cases.csv'], 'too many arguments'],
  [['run', 'a.csv', '--service'], 'The option --service needs a value.'],
  [['serve', '--database=postgres://me:secret@127.0.0.1/db'], 'There is no option named --database.'],
  [
    ['run', 'a.csv', '--repetitions', '0', '--concurrency', '1.5'],
    '- --repetitions: This must be at least 1.\n- --concurrency: This must be a whole number.',
  ],
  [['run', 'a.csv'], 'There is no etterprov.yaml here.'],
  [['runs'], 'Usage: etterprov runs'],
  [['runs', 'list'], 'with --url, or in ETTERPROV_URL'],
  [['runs', 'list', '--url', 'http://me:secret@127.0.0.1'], 'hold no user name or password'],
  [['runs', 'get', '../services'], '"../services" is not an id.'],
  [['runs', 'start', '--service', 'a', '--all', '--test-set', 'b'], 'either --all or --test-set'],
  [['runs', 'start', '--service', 'a', '--case', 'c1'], 'exactly one test set'],
  [['runs', 'start', '--service', 'a', '--test-set', 'b/c'], '- --test-set: '],
  [['runs', 'start', '--service', 'a', '--junit', 'a.xml'], 'need --wait'],
  [['gate', 'check', '--service', 'a', '--spec-hash', ''], '- --spec-hash: This must be a whole spec hash'],
  [['publish', '--service', 'a'], '- --spec-hash: This is required.'],
  [['evidence', 'get', '--service', 's', '--version', '1', '--out', 'f'], 'There is no option named --version.'],
  [['publish', '--service', 'a', '--risk-note', '-Vedtak 12'], '- --spec-hash: This is required.'],
  [['draft', 'push', 'a.yaml', '--service', 'a'], 'There is no file named a.yaml.'],
];
const holdsPassword = ([args]) => args.join().includes('secret');

test.each(EXHAUSTIVE ? MISTAKES : MISTAKES.filter(holdsPassword))('%j gives 2 and says why', async (args, reason) => {
  const { code, stdout, stderr } = await etterprov(args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(reason);
  expect(stderr).not.toContain('secret');
});
