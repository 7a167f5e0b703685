import { judgeReply } from '#testing';
import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { API_KEY } from '../support/processes.ts';
import { ageRuns } from '../support/older-scoring.ts';
import { checkedCases, eventually, judgedCases, SPEC } from '../support/world.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();

const START = ['runs', 'start', '--service', 'assistant'];
const BASICS = [...START, '--test-set', 'basics'];

async function save(cases) {
  await world.saveDraft();
  await world.saveCases(cases);
}

/** The service fails the first `times` calls for q1. */
function flaky(times) {
  world.answer = ({ input }) => (input === 'q1' && times-- > 0 ? { error: 'bad-request' } : input);
}

/** The service holds back its answers until the function is called. */
function holdAnswers() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  world.answer = ({ input }) => released.then(() => input);
  return release;
}

describe('runs start', () => {
  test('it passes on every setting, and the same idempotency key gives the same evaluation', async () => {
    await save(judgedCases(3));
    const { specHash } = await world.saveDraft({ ...SPEC, instructions: 'Den navngitte.' });
    await world.saveDraft();
    const args = [...BASICS, '--case', 'c0', '--case', 'c2', '--spec-hash', specHash, '--idempotency-key', 'på-1'];
    args.push('--repetitions', '2', '--concurrency', '3', '--environment', 'default', '--no-judge');
    const first = await cli.json(...args);
    expect(first).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(cli.link(`evaluations/${first.value.id}`)),
      value: { specHash, counts: { total: 4 }, runs: [{ concurrency: 3, judged: false, wholeTestSet: false }] },
    });

    const again = await cli.json(...args, '--wait');
    expect(again.code).toBe(2);
    expect(again.value).toEqual(await cli.api(`evaluations/${first.value.id}`));
    expect(world.serviceRequests).toHaveLength(4);
  });

  test('--all exits by the worst test set, and keeps content out of the log', async () => {
    await save(checkedCases(2));
    await world.saveCases([{ id: 'hard', input: 'private', expected: 'confidential' }], 'more');
    await world.saveGate(['basics', 'more'].map((testSet) => ({ testSet, kind: 'threshold', min: 0.5 })));
    const { code, stdout } = await cli.run(...START, '--all', '--wait', '--junit', 'a.xml', '--markdown', 'a.md');
    expect(code).toBe(1);
    expect(stdout).toMatch(/^2 of 3 passed, 1 failed\n[^]*Failed: hard\n {2}Not the exact answer\n/);
    expect(cli.read('a.xml')).toContain('<testsuites name="Etterprov" tests="3" failures="1"');
    expect(cli.read('a.md')).toContain('| Failed | hard | Not the exact answer |');
    expect(stdout + cli.read('a.xml') + cli.read('a.md')).not.toMatch(/private|confidential/);
  });

  test('a run that stops early gives 1, and a report with as many tests as it says', async () => {
    await save(checkedCases(100));
    await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.9 }]);
    world.answer = () => 'wrong';
    const { code, stdout } = await cli.run(...START, '--stop-early', '--wait', '--junit', 'a.xml');
    expect({ code, stdout }).toEqual({ code: 1, stdout: expect.stringContaining('stopped early') });
    expect(cli.read('a.xml')).toMatch(/tests="101" failures="\d+" errors="1"/);
    expect(cli.read('a.xml').match(/<testcase/g)).toHaveLength(101);
  });

  slowTest('--panel is passed on, and cannot be used with --judge', async () => {
    await save(judgedCases(1));
    expect((await cli.run(...BASICS, '--panel', 'one, two,three')).stderr).toContain('two is not one of the judges');
    expect((await cli.run(...BASICS, '--panel', 'a,b,c', '--judge', 'a')).stderr).toContain('cannot be used together');
  });

  test("a refusal gives 2 and the server's reasons, in the user's language", async () => {
    await save(judgedCases(1));
    expect(await cli.run(...BASICS, '--judge', 'nobody', '--lang', 'nb', '--json')).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/^Tjenesten assistant kan ikke kjøres.\n- .*nobody/),
    });
  });
});

describe('waiting', () => {
  test('trouble is told while the run is under way, and leads the report of one that it stopped', async () => {
    await save(judgedCases(20));
    let release;
    const released = new Promise((resolve) => (release = resolve));
    const broken = { error: 'bad-request' };
    world.judge = () => (world.judgeRequests.length > 3 ? released.then(() => broken) : broken);
    const command = cli.start([...BASICS, '--wait', '--concurrency', '1']);
    await eventually(() =>
      command.stderr.includes('basics: The latest 3 answers got no verdict. The provider rejected'),
    );
    release();
    expect(await command.ended).toMatchObject({
      code: 2,
      stdout: expect.stringMatching(/^Interrupted: .* no verdicts.*\n5 answers got no verdict/m),
    });
  });

  test('--only-changed says what it saves, and what it carried over', async () => {
    await save(judgedCases(3));
    await world.rerun();
    await world.saveCases(judgedCases(4));
    expect(await cli.run(...BASICS, '--only-changed', '--wait')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('3 answers are carried over. That saves up to 6 model calls'),
      stdout: expect.stringContaining('3 answers were carried over from an earlier run'),
    });
    expect(world.serviceRequests).toHaveLength(4);
  });

  slowTest('a judge that is unsure is not asked again', async () => {
    await save(judgedCases(1));
    world.judge = (request) => judgeReply(request, () => 'unsure');
    const { code, stderr } = await cli.run(...BASICS, '--wait');
    expect({ code, asked: world.judgeRequests.length }).toEqual({ code: 2, asked: 1 });
    expect(stderr).not.toContain('retried');
  });

  test('an error is retried, and the result is that of the retry for everyone who waits', async () => {
    await save(checkedCases(3));
    flaky(1);
    const { code, value } = await cli.json(...BASICS, '--wait');
    expect(code).toBe(0);
    expect(value).toMatchObject({ counts: { passed: 3, errored: 0 }, runs: [{ derived: { mode: 'retry-errors' } }] });

    const again = await cli.json('runs', 'wait', value.runs[0].derived.from);
    expect(again).toMatchObject({ code: 0, value: { id: value.runs[0].id } });
    expect(world.serviceRequests).toHaveLength(4);
  });

  slowTest('a retry is not retried', async () => {
    await save(checkedCases(2));
    flaky(2);
    const { code, value } = await cli.json(...BASICS, '--wait');
    expect([code, (await cli.run('runs', 'wait', value.runs[0].id)).code]).toEqual([2, 2]);
    expect(world.serviceRequests).toHaveLength(3);
  });

  slowTest('nothing is retried with --no-retry, or by a key that may only view', async () => {
    flaky(1);
    const { id } = await world.run(checkedCases(2));
    expect((await cli.run('runs', 'wait', id, '--no-retry')).code).toBe(2);
    cli.permissions = ['view'];
    expect(await cli.run('runs', 'wait', id)).toEqual({
      code: 2,
      stdout: expect.stringMatching(/^1 of 2 passed/),
      stderr: expect.stringMatching(
        /could not be retried.\n- You need the permission "run evaluations".*\n.* written run\./,
      ),
    });
    expect(world.serviceRequests).toHaveLength(2);
  });

  test('neither a timeout nor Ctrl-C cancels, and the command that they name goes on waiting', async () => {
    await save(checkedCases(2));
    const release = holdAnswers();
    const timedOut = await cli.json(...BASICS, '--wait', '--timeout', '1', '--junit', 'a.xml', '--url', cli.url);
    expect(timedOut).toMatchObject({ code: 2, value: { counts: { passed: 0 } } });
    expect(cli.read('a.xml')).toContain('tests="1" failures="0" errors="1"');

    const command = cli.start([...BASICS, '--wait']);
    await command.until(() => world.serviceRequests.length === 4 && command.stderr.includes('In the portal'));
    const left = await command.kill('SIGINT');
    expect(left.code).toBe(130);

    release();
    for (const { stderr } of [timedOut, left]) {
      const [, advice] = /To go on waiting: etterprov (.*)/.exec(stderr);
      expect((await cli.run(...advice.split(' '))).code).toBe(0);
    }
  });

  test.each(firstOrAll(['id', 'evaluation']))(
    "cancel takes a run's %s, and a wait for it then gives 130",
    async (field) => {
      world.answer = ({ input }) => ({ text: input, delayMs: 300 });
      const run = await world.start(checkedCases(200), { concurrency: 1 });
      expect(await cli.json('runs', 'cancel', run[field])).toMatchObject({ code: 0, value: { id: run[field] } });
      expect((await cli.run('runs', 'wait', run[field])).code).toBe(130);
    },
  );
});

describe('runs get', () => {
  const CASES = ['good', 'bad'].map((id) => ({ id, input: `private ${id}`, expected: { criteria: [`Is ${id}`] } }));

  async function judgedRun() {
    world.answer = () => `confidential ${API_KEY}`;
    world.judge = (request) =>
      judgeReply(request, () => ({
        verdict: request.input.includes('Is bad') ? 'fail' : 'pass',
        explanation: 'because',
      }));
    return world.run(CASES);
  }

  test('it lists the outcome of every case and criterion, and no content', async () => {
    const { id, evaluation } = await judgedRun();
    const [text, json] = [await cli.run('runs', 'get', id), await cli.json('runs', 'get', evaluation)];
    expect(text.code).toBe(0);
    expect(text.stdout).toMatch(
      /Passed: good\n.*\n.*Criterion met: "Is good"\nFailed: bad\n {2}Criteria not met\n.*Criterion not met: "Is bad"\n/,
    );
    expect(text.stdout).toContain(cli.link(`runs/${id}`));
    expect(json.value.runs[0].attempts.map(({ scores }) => scores.at(-1).criteria)).toEqual([
      [{ criterion: 'Is good', verdict: 'pass' }],
      [{ criterion: 'Is bad', verdict: 'fail' }],
    ]);
    expect(text.stdout + json.stdout).not.toMatch(/private|confidential|because/);
  });

  test('--include-content adds the content without the key, in JSON, text and reports', async () => {
    const { id } = await judgedRun();
    const text = await cli.run('runs', 'get', id, '--include-content', '--junit', 'a.xml', '--markdown', 'a.md');
    const json = await cli.json('runs', 'get', id, '--include-content');
    for (const output of [text.stdout, json.stdout, cli.read('a.xml'), cli.read('a.md')]) {
      expect(output).toMatch(/confidential \\?\[credential redacted/);
      expect(output).toContain('because');
      expect(output).not.toContain(API_KEY);
    }
  });

  slowTest('an id that is neither gives 2', async () => {
    const { code, stderr } = await cli.run('runs', 'get', crypto.randomUUID());
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('has no evaluation or run') });
  });
});

test('runs list goes a page at a time', async () => {
  const older = await world.run(checkedCases(1));
  const newer = await world.rerun();
  const { stdout, stderr } = await cli.run('runs', 'list', '--service', 'assistant', '--limit', '1');
  expect(stdout).toMatch(new RegExp(`^Run .*\n${newer.id} .* basics .* Completed .* 1 of 1\n$`));
  const next = await cli.json('runs', 'list', '--cursor', /--cursor (\S+)/.exec(stderr)[1]);
  expect(next.value).toMatchObject({ items: [{ id: older.id }], nextCursor: null });
});

test('runs compare shows what got worse, with inputs only on request', async () => {
  const before = await world.run(checkedCases(3));
  world.answer = ({ input }) => (input === 'q1' ? 'no' : input);
  const { id } = await world.rerun();
  const { code, stdout } = await cli.run('runs', 'compare', id, before.id);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Cases: 1 worse, 2 unchanged\n[^]*Worse: c1, passed 1 of 1 before and 0 of 1 now\n\n/);
  expect(stdout).toContain(cli.link(`runs/${id}/comparison?baseline=${before.id}`));
  const { value } = await cli.json('runs', 'compare', id, '--baseline', before.id, '--include-content');
  expect(value).toEqual(await cli.api(`eval-runs/${id}/comparison?baseline=${before.id}`));

  const failing = await cli.run('runs', 'compare', id, before.id, '--fail-on', 'regressed', '--markdown', 'c.md');
  expect(failing.code).toBe(1);
  expect(cli.read('c.md')).toMatch(/^## Fail: at least one case has regressed[^]*\| c1 \| .+ \| 100\.0% \| 0\.0% \|/);
  expect((await cli.run('runs', 'compare', id, before.id, '--fail-on', 'worse')).code).toBe(0);
  const chosen = await world.rerun({ cases: ['c0'] });
  expect((await cli.run('runs', 'compare', chosen.id, before.id, '--fail-on', 'regressed')).code).toBe(3);
  const unshared = await world.run([{ input: 'annet', expected: { contains: 'x' } }]);
  expect((await cli.run('runs', 'compare', unshared.id, before.id, '--fail-on', 'worse')).code).toBe(3);
});

test.each([
  ['resume', 'resume'],
  ['retry', 'retry-errors'],
  ['judge-again', 'judge-again'],
])('runs %s derives a run', async (command, mode) => {
  world.judge = () => 'Vet ikke.';
  const { id } = await world.run(judgedCases(1));
  world.judge = (request) => judgeReply(request);
  expect(await cli.json('runs', command, id, '--wait')).toMatchObject({
    code: 0,
    value: { derived: { from: id, mode } },
  });
});

test('runs score-again scores an older run, and the report says what a failed check found', async () => {
  const { id } = await world.run([{ id: 'frist', input: '3 uker', expected: { contains: '3 uker' } }]);
  await ageRuns(world, { '3 uker': '13 uker' });
  const { stdout } = await cli.run('runs', 'score-again', id, '--wait', '--include-content');
  expect(stdout).toContain('scored by the current rules');
  expect(stdout).toContain('Expected 3 uker, and the answer has 13 uker');
});
