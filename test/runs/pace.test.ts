import { setTimeout } from 'node:timers/promises';
import { Spending } from '#platform';
import { nok } from '../spending/support.ts';
import { checkedCases, eventually, fairJudge, judgedCases, useWorld } from '../support/world.ts';

const world = useWorld();

/** A script that takes `ms` over each call, and refuses those past `limit`. */
function counting(
  reply,
  { ms = 100, limit = Infinity, refusal = { error: 'rate-limit', retryAfterSeconds: 0.3 } } = {},
) {
  const script = async (request) => {
    if (script.underWay >= limit) return refusal;
    script.most = Math.max(script.most, ++script.underWay);
    await setTimeout(ms);
    script.underWay--;
    return reply(request);
  };
  return Object.assign(script, { underWay: 0, most: 0 });
}

const echo = ({ input }) => input;
/** At 20 NOK. */
const dear = ({ input }) => ({ text: input, usage: { input: 1_000_000, output: 125_000 } });

test('without a concurrency, answers and verdicts both go past eight at once, and so does a derived run', async () => {
  [world.answer, world.judge] = [counting(echo, { ms: 200 }), counting(fairJudge, { ms: 200 })];
  const run = await world.run(judgedCases(80));
  expect(run).toMatchObject({ concurrency: null, counts: { passed: 80 } });
  expect(Math.min(world.answer.most, world.judge.most)).toBeGreaterThan(8);
  world.judge = fairJudge;
  expect((await world.derive(run, 'judge-again')).concurrency).toBeNull();
});

test('a given concurrency counts the attempts, whether they are being answered or judged', async () => {
  world.answer = world.judge = counting((request) => fairJudge(request) ?? request.input, { ms: 30 });
  expect((await world.run(judgedCases(40), { concurrency: 10 })).concurrency).toBe(10);
  expect(world.answer.most).toBeLessThanOrEqual(10);
});

test('answers go on while the judge is busy, and a cancelled run keeps them for its resume', async () => {
  let verdicts = 0;
  world.judge = (request) => (verdicts++ < 1 ? fairJudge(request) : { stall: true });
  const { id } = await world.start(judgedCases(60));
  await eventually(async () => (await world.sql('SELECT FROM answers')).length === 60);
  await world.runs.cancel(world.caller, id);
  const cancelled = await world.wait({ id });
  expect([cancelled.counts.cancelled, verdicts]).toEqual([59, 9]);
  world.judge = fairJudge;
  expect((await world.derive(cancelled, 'resume')).counts.passed).toBe(60);
  expect(world.serviceRequests).toHaveLength(60);
});

test('the answers that have queued up are not all sent to a judge that has broken down', async () => {
  let verdicts = 0;
  world.judge = async (request) => {
    if (verdicts++ < 1) return fairJudge(request);
    await eventually(() => world.serviceRequests.length === 100);
    return { error: 'bad-request' };
  };
  expect((await world.run(judgedCases(100))).stop.code).toBe('no-verdicts');
  expect(verdicts).toBeLessThanOrEqual(1 + 20 + 16);
});

test('a bad key is tried no more than eight times', async () => {
  world.answer = () => ({ error: 'bad-key' });
  expect((await world.run(checkedCases(200))).stop.code).toBe('bad-key');
  expect(world.serviceRequests.length).toBeLessThanOrEqual(8);
});

test('rate limits cost no attempt its result, and count in no time', async () => {
  world.answer = counting(echo, { ms: 20, limit: 2 });
  const run = await world.run(checkedCases(12));
  expect([run.counts.passed, world.serviceRequests.length > 12]).toEqual([12, true]);
  const traces = await world.sql(`SELECT body->'trace'->0 AS step FROM answers`);
  const [ms, waited] = ['ms', 'waitedMs'].map((key) => traces.reduce((sum, { step }) => sum + (step[key] ?? 0), 0));
  expect(waited).toBeGreaterThan(300);
  expect(run.timings.answerMs).toBe(ms - waited);
});

test('a provider that is overloaded by more than eight at once costs no attempt its result', async () => {
  world.answer = counting(echo, { ms: 50, limit: 8, refusal: { error: 'overloaded', retryAfterSeconds: 0 } });
  expect((await world.run(checkedCases(80))).counts.passed).toBe(80);
  expect(world.serviceRequests.length).toBeGreaterThan(80);
});

test.each([
  ['cost-cap', { maxCost: nok(1500) }],
  ['monthly-cap', { cap: nok(3000) }],
])(
  'a run goes fast while its %s is far off, and passes it by less than eight calls that suddenly cost the most',
  async (code, { maxCost, cap }) => {
    if (cap) await world.host.get(Spending).setMonthlyCap(world.caller, { cap });
    world.answer = counting((request) => (Number(request.input.slice(1)) < 60 ? request.input : dear(request)), {
      ms: 60,
    });
    const run = await world.run(checkedCases(300), { maxCost });
    expect([run.stop.code, world.answer.most > 8]).toEqual([code, true]);
    expect(run.usage.total.cost.amount).toBeLessThan((maxCost ?? cap).amount + 8 * 20);
  },
);
