import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { AttemptView, RunView } from '#contracts';
import { judgeReply } from '#testing';
import { attentiveJudge } from '../runs/attentive-judge.ts';
import { testOnServer } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { Command, Project, PROVIDER_KEY } from '../support/processes.ts';
import { checkedCases, judgedCases, modelSettings, SPEC } from '../support/world.ts';

const ONLY_AN_ESTIMATE = expect.stringMatching(/^Expected model calls.*\n(Most likely.*\n)?(This is a rough.*\n)?$/);

let project;

beforeEach(async () => {
  project = await Project.create();
});

test('--json prints the run as a server on the same database gives it, and nothing else', async () => {
  project.write('Mine spørsmål (2).json', judgedCases(3));
  delete project.env.CI_KEY;
  const { code, stdout, stderr } = await project.run('Mine spørsmål (2).json', '--json', '--tenant', 'agency');
  const run = JSON.parse(stdout);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(run).toMatchObject({ state: 'completed', testSet: 'Mine-spørsmål-2', counts: { total: 3, passed: 3 } });

  project.env.CI_KEY = 'key-of-the-pipeline';
  const { api } = await project.serve();
  expect(await (await api('GET', `/eval-runs/${run.id}`)).json()).toEqual(run);
});

slowTest(
  'a new process reuses verdicts, and --only-changed carries answers over but never decides a gate',
  async () => {
    project.write('cases.json', judgedCases(30));
    await project.run('cases.json');
    expect((await project.run('cases.json')).stdout).toContain('30 verdicts were reused');
    project.write('cases.json', judgedCases(31));
    const { stdout } = await project.run('cases.json', '--only-changed', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ carried: { answers: 30 }, counts: { passed: 31 } });
    for (const flag of ['--only-changed', '--resume']) {
      const { code, stderr } = await project.run('cases.json', flag, '--gate', 'gate.yaml');
      expect([code, stderr]).toEqual([2, expect.stringContaining('cannot be combined')]);
    }
  },
);

test('doctor checks the configuration with no server and no key to one, and leaves nothing behind', async () => {
  project.judge = attentiveJudge;
  const env = { PROVIDER_KEY, TMPDIR: project.folder };
  const { code, stdout } = await new Command(['doctor'], { cwd: project.folder, env }).ended;
  expect(stdout).toMatch(/OK claude.*passed a right answer and failed a wrong one[^]*OK assistant: judged by claude/);
  expect([code, readdirSync(project.folder).filter((name) => name.includes('etterprov'))]).toEqual([
    0,
    ['etterprov.yaml'],
  ]);
});

slowTest('a large --include-content reaches a slow reader whole', async () => {
  project.write('cases.json', checkedCases(210));
  project.answer = ({ input }) => `${input}\u009b${'æ'.repeat(5000)}`;
  const command = project.start('run', 'cases.json', '--json', '--include-content');
  await command.until(() => command.stdout.length > 0);
  command.process.stdout.pause();
  await setTimeout(300);
  command.process.stdout.resume();

  const { code, stdout } = await command.ended;
  const { attempts, ...run } = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(stdout).not.toContain('\u009b');
  expect(RunView.parse(run)).toEqual(run);
  expect(attempts.map((attempt) => AttemptView.parse(attempt).output)).toEqual(
    checkedCases(210).map((each) => project.answer(each)),
  );
});

test('a failed case gives 1, and its reasons in the language that is asked for', async () => {
  project.write('cases.csv', 'id;input;criteria;split\nfrist;Hvor lang er fristen?;Nevner tre uker;holdout\n');
  project.judge = (request) => judgeReply(request, () => ({ verdict: 'fail', explanation: 'Ingen frist er nevnt.' }));
  const { code, stdout, stderr } = await project.run('cases.csv', '--lang', 'nb');
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^Ventede modellkall/) });
  expect(stdout).toMatch(/^0 av 1 bestått, 1 ikke bestått\n/);
  expect(stdout).toMatch(
    /Ikke bestått: frist, låst\n.*Nevner tre uker\n.*Ingen frist er nevnt.\n.*Hvor lang er fristen/,
  );
});

slowTest('a reader that leaves early does not change the exit code', async () => {
  project.write('cases.json', [{ input: 'q', expected: 'something else' }]);
  const command = project.start('run', 'cases.json');
  command.process.stdout.destroy();
  expect(await command.ended).toMatchObject({ code: 1, stderr: ONLY_AN_ESTIMATE });
});

test('a bad key gives 2 and the reason, and never shows', async () => {
  project.write('cases.json', checkedCases(2));
  project.env.PROVIDER_KEY = `not-the-${PROVIDER_KEY}`;
  const { code, stdout, stderr } = await project.run('cases.json');
  expect(code).toBe(2);
  expect(stdout).toContain('Failed: The provider refused the key');
  expect(stdout + stderr).not.toContain(PROVIDER_KEY);
});

slowTest('a file that cannot be read gives 2, with its problems on standard error only', async () => {
  project.write('cases.json', [
    { input: 'q', expected: 'a', '\x1b[2J': 1 },
    { input: 'q', expected: 'a', split: 'x' },
  ]);
  const { code, stdout, stderr } = await project.run('cases.json', '--json');
  expect({ code, stdout, calls: project.calls }).toEqual({ code: 2, stdout: '', calls: 0 });
  expect(stderr).toMatch(/^The test set cannot be read.*\n- .*\ufffd\[2J.*\n- .*split/);
});

test('--resume asks again only where there was an error', async () => {
  project.write('cases.json', checkedCases(4));
  project.answer = ({ input }) => (input === 'q2' ? { error: 'bad-request' } : input);
  const first = await project.run('cases.json');
  expect(first).toMatchObject({ code: 2, stdout: expect.stringMatching(/^3 of 4 passed, 1 with errors[^]*--resume/) });

  project.answer = ({ input }) => input;
  const second = await project.run('cases.json', '--resume');
  expect(second).toMatchObject({ code: 0, stdout: expect.stringMatching(/^4 of 4 passed[^]*Resumed from the run/) });

  const third = await project.run('cases.json', '--resume');
  expect(third).toMatchObject({ code: 0, stderr: expect.stringContaining('lacks nothing') });
  expect(project.provider.requests.slice(4).map(({ input }) => input)).toEqual(['q2']);
});

test('Ctrl-C cancels the run, prints what there is and gives 130', async () => {
  project.write('cases.json', checkedCases(20));
  const command = project.start('run', 'cases.json', '--json', '--concurrency', '1');
  project.answer = ({ input }) => (project.calls > 3 ? { stall: true } : input);
  await command.until(() => project.calls > 3);
  const { code, stdout } = await command.kill('SIGINT');
  expect(code).toBe(130);
  expect(JSON.parse(stdout)).toMatchObject({ state: 'cancelled', counts: { passed: 3, cancelled: 17 } });
});

slowTest('a second Ctrl-C leaves without waiting for the calls under way', async () => {
  project.write('cases.json', checkedCases(2));
  project.answer = () => ({ stall: true });
  const command = project.start('run', 'cases.json');
  await command.until(() => project.calls > 0);
  command.process.kill('SIGINT');
  await command.until(() => command.stderr.includes('Ctrl-C again'));
  await setTimeout(250);
  expect(await command.kill('SIGINT')).toMatchObject({ code: 130, stdout: '' });
});

test('reports keep the exit code, and hold content only on request and without the keys', async () => {
  project.write('cases.json', [{ id: 'frist', input: 'q', expected: 'three weeks' }]);
  project.answer = () => `Use ${PROVIDER_KEY}`;
  const report = (name) => readFileSync(join(project.folder, name), 'utf8');
  const plain = await project.run('cases.json', '--junit', 'out/a.xml', '--markdown', 'cases.json/a.md');
  expect(plain).toMatchObject({ code: 1, stderr: expect.stringContaining('cases.json/a.md could not be written') });
  expect(plain.stdout).toContain('Answer: Use [credential redacted by Etterprov]');
  expect(report('out/a.xml')).toMatch(/name="frist".*<failure/);
  expect(report('out/a.xml')).not.toMatch(/Use|three weeks/);

  await project.run('cases.json', '--resume', '--junit', 'out/a.xml', '--include-content');
  expect(report('out/a.xml')).toContain('Answer: Use [credential redacted by Etterprov]');
});

testOnServer("on a database server, it takes up neither a server's run nor another command's", async () => {
  project.write('cases.json', checkedCases(1));
  project.answer = () => ({ stall: true });
  const { command, api } = await project.serve();
  await api('PUT', '/services/assistant/draft', { spec: SPEC });
  await api('POST', '/test-sets/basics/versions?filename=a.json', checkedCases(1), 'application/octet-stream');
  // A tenant has four at a time, so the fifth is left waiting in the queue.
  for (let n = 0; n < 5; n++) await api('POST', '/services/assistant/eval-runs', { testSet: 'basics' });
  await command.until(() => project.calls >= 4);
  await command.kill('SIGKILL');
  const killed = project.start('run', 'cases.json');
  const calls = project.calls;
  await killed.until(() => project.calls > calls);
  await killed.kill('SIGKILL');

  // The same spec hash and cases, with another configuration.
  project.configure({ applicationVersion: 'next' });
  project.answer = ({ input }) => ({ text: input, delayMs: 1500 });
  expect(await project.run('cases.json')).toMatchObject({ code: 0, stderr: ONLY_AN_ESTIMATE });
  expect(project.calls).toBe(calls + 2);
});

slowTest('--panel has the majority decide, and says how often the panel was split', async () => {
  const panel = ['claude-sonnet-5-6', 'mistral-large', 'my-deployment'];
  const { models } = modelSettings(project.provider);
  project.configure({
    judges: panel,
    models: { ...models, 'my-deployment': { connection: 'first', families: ['google'] } },
  });
  project.answer = (request) =>
    judgeReply(request, () => (request.model === 'mistral-large' ? 'fail' : 'pass')) ?? request.input;
  project.write('cases.json', judgedCases(2));
  const { code, stdout } = await project.run('cases.json', '--panel', panel.join());
  expect(stdout).toContain(`Judge: ${panel.join(' + ')}\n  The panel disagreed on 2 of 2 answers.`);
  expect(code).toBe(0);
  expect(await project.run('cases.json', '--panel', 'a,b')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--panel.*3/),
  });
});
