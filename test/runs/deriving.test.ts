import * as fc from 'fast-check';
import { judgeReply } from '#testing';
import { EXHAUSTIVE } from '../support/exhaustive.ts';
import { checkedCases, eventually, judgedCases, useWorld } from '../support/world.ts';

const world = useWorld();

const inputs = () => world.serviceRequests.map(({ input }) => input);
const heal = () => {
  Object.assign(world, { answer: ({ input }) => input, judge: (request) => judgeReply(request) });
  world.provider.requests.length = 0;
};

test('resuming makes only the attempts that are missing, and usage goes on from where it was', async () => {
  const usage = { input: 10, output: 1 };
  world.answer = ({ input }) => (input === 'q7' ? { error: 'quota' } : { text: input, usage });
  const stopped = await world.run(checkedCases(10), { concurrency: 1 });
  heal();
  world.answer = ({ input }) => ({ text: input, usage });

  const resumed = await world.derive(stopped, 'resume');
  expect(inputs()).toEqual(['q7', 'q8', 'q9']);
  expect(resumed).toMatchObject({
    state: 'completed',
    derived: { from: stopped.id, mode: 'resume' },
    counts: { passed: 10 },
  });
  expect([stopped, resumed].map((run) => run.usage.answers.inputTokens)).toEqual([70, 100]);
  expect((await world.attempts(resumed)).map(({ output }) => output)).toEqual(
    checkedCases(10).map(({ input }) => input),
  );
  expect(await world.runs.get(world.caller, stopped.id)).toEqual({ ...stopped, continuedBy: resumed.id });
});

test('retrying asks again where there was an error, judges saved answers, and never gives a failure a second chance', async () => {
  world.answer = ({ input }) => ({ q0: { error: 'too-long' }, q1: 'feil' })[input] ?? input;
  world.judge = (request) => (request.input.includes('q2') ? 'uleselig' : judgeReply(request));
  const first = await world.run(judgedCases(4));
  heal();

  const retried = await world.derive(first, 'retry-errors');
  expect(inputs()).toEqual(['q0']);
  expect(world.judgeRequests).toHaveLength(2);
  expect((await world.attempts(retried)).map(({ outcome }) => outcome)).toEqual([
    'passed',
    'failed',
    'passed',
    'passed',
  ]);
});

test('a valid verdict stands when another step of its attempt is judged again', async () => {
  const steps = ['first', 'second'].map((input) => ({ input, expected: { criteria: `About ${input}` } }));
  world.judge = (request) => (request.input.includes('About second') ? 'Vet ikke.' : judgeReply(request, () => 'fail'));
  const first = await world.run([{ steps }]);
  heal();
  const [attempt] = await world.attempts(await world.derive(first, 'retry-errors'));
  expect(world.judgeRequests).toHaveLength(1);
  expect(attempt.scores.flatMap(({ criteria = [] }) => criteria.map(({ verdict }) => verdict))).toEqual([
    'fail',
    'pass',
  ]);
});

test('a derived run tests the cases and the spec of its parent, whatever has been saved since', async () => {
  world.answer = ({ input }) => (input === 'q1' ? { error: 'too-long' } : input);
  const first = await world.run(checkedCases(3), { cases: ['c1', 'c2'] });
  await Promise.all([
    world.saveCases([{ id: 'c1', input: 'ny', expected: 'ny' }]),
    world.saveDraft({ model: 'gpt-6-sol' }),
  ]);
  heal();
  const retried = await world.derive(first, 'retry-errors');
  expect(world.serviceRequests).toMatchObject([{ input: 'q1', model: 'gpt-6-luna' }]);
  expect(retried).toMatchObject({ specHash: first.specHash, wholeTestSet: false, counts: { total: 2, passed: 2 } });
});

test('a run is continued once, also by two requests at the same time', async () => {
  world.answer = ({ input }) => (input === 'q1' ? { error: 'quota' } : input);
  const { id } = await world.run(checkedCases(2), { concurrency: 1 });
  heal();
  const resume = () => world.http('post', `/eval-runs/${id}/derived-runs`).send({ mode: 'resume' });
  const [started, refused] = (await Promise.all([resume(), resume()])).sort((a, b) => a.status - b.status);
  expect(refused.body).toMatchObject({ code: 'already-continued', run: started.body.id });
  await world.wait(started.body);
  expect(inputs()).toEqual(['q1']);
});

test('judging again, when it is stopped and resumed, keeps none of the old verdicts', async () => {
  const first = await world.run(judgedCases(3), { concurrency: 1 });
  world.judge = () => ({ error: 'quota' });
  const stopped = await world.derive(first, 'judge-again');
  world.judge = (request) => judgeReply(request, () => 'fail');
  expect((await world.derive(stopped, 'resume')).counts).toMatchObject({ passed: 0, failed: 3 });
  expect(inputs()).toHaveLength(3);
});

test('a run that lacks nothing, or has not ended, cannot be derived from', async () => {
  const derive = ({ id }) =>
    world.http('post', `/eval-runs/${id}/derived-runs`).send({ mode: 'retry-errors' }).expect(409);
  expect((await derive(await world.run(checkedCases(1)))).body.code).toBe('nothing-to-derive');

  world.answer = () => ({ stall: true });
  const running = await world.start(checkedCases(1));
  await eventually(() => inputs().length === 2);
  expect((await derive(running)).body.code).toBe('run-not-final');
  await world.runs.cancel(world.caller, running.id);
});

test('whatever goes wrong along a chain of derived runs, each case is answered once and every attempt is counted', () => {
  const trouble = fc.constantFrom('none', 'none', 'service-error', 'service-quota', 'judge-error', 'judge-quota');
  const rounds = fc.array(fc.array(trouble, { minLength: 4, maxLength: 4 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(rounds, async (troublesByRound) => {
    const answered = [];
    let run;
    for (const troubles of [...troublesByRound, []]) {
      const replyFor = (side, text) =>
        ({ [`${side}-error`]: { error: 'too-long' }, [`${side}-quota`]: { error: 'quota' } })[
          troubles[/q(\d)/.exec(text)[1]]
        ];
      world.answer = ({ input }) => replyFor('service', input) ?? (answered.push(input), input);
      world.judge = (request) => replyFor('judge', request.input) ?? judgeReply(request);
      if (run?.state === 'completed' && run.counts.passed === 4) break;
      run = await (run ? world.derive(run, 'retry-errors') : world.run(judgedCases(4), { concurrency: 2 }));
      const { total, ...outcomes } = run.counts;
      expect(Object.values(outcomes).reduce((sum, count) => sum + count)).toBe(total);
    }
    expect(run.counts.passed).toBe(4);
    expect(answered.toSorted((a, b) => a.localeCompare(b))).toEqual(['q0', 'q1', 'q2', 'q3']);
  });
  return fc.assert(property, { seed: 2027, numRuns: EXHAUSTIVE ? 15 : 5 });
});
