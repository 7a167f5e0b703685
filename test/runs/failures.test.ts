import { judgeReply } from '#testing';
import { checkedCases, JUDGE_MODEL, judgedCases, SERVICE_MODEL, SPEC, useWorld } from '../support/world.ts';

const world = useWorld((settings) => {
  settings.connections.second.timeoutSeconds = 1;
  settings.connections.second.retry.times = 0;
  return settings;
});

const failingOn = (question, reply) => (request) => (request.input === question ? reply : request.input);

test('rate limits and passing errors are waited out without failing a case', async () => {
  const troubles = [{ error: 'rate-limit', retryAfterSeconds: 1 }, { error: 'overloaded' }, { drop: true }];
  world.answer = ({ input }) => troubles.shift() ?? input;
  expect((await world.run(checkedCases(1))).counts.passed).toBe(1);
});

test.each([{ error: 'too-long' }, { error: 'server-error' }, { text: 'q', ending: 'truncated' }])(
  'one case that meets %j is an error, never a verdict, and the run goes on',
  async (reply) => {
    world.answer = failingOn('q1', reply);
    const run = await world.run(checkedCases(3));
    expect(run).toMatchObject({
      state: 'completed',
      counts: { passed: 2, failed: 0, errored: 1 },
      metrics: { pass: { estimate: 1, n: 2, missing: 1 }, contains: { n: 2, missing: 1 } },
    });
  },
);

test.each([
  [{ error: 'bad-key' }, 'failed', 'bad-key'],
  [{ error: 'unknown-model' }, 'failed', 'unknown-model'],
  [{ error: 'quota' }, 'interrupted', 'quota-spent'],
  [{ error: 'rate-limit', retryAfterSeconds: 86400 }, 'interrupted', 'rate-limited'],
])('%j stops the run as %s with its reason, and keeps its results', async (reply, state, code) => {
  world.answer = failingOn('q2', reply);
  const run = await world.run(checkedCases(5), { concurrency: 1, spec: { ...SPEC, fallbacks: ['gpt-6-sol'] } });
  expect(run).toMatchObject({
    state,
    stop: { code, message: expect.stringContaining(SERVICE_MODEL) },
    counts: { total: 5, passed: 2, errored: 0, cancelled: 3 },
  });
  expect(world.serviceRequests).toHaveLength(3);
});

test("a judge's bad key stops the run too", async () => {
  world.judge = () => ({ error: 'bad-key' });
  const run = await world.run(judgedCases(5), { concurrency: 1 });
  expect(run).toMatchObject({
    state: 'failed',
    stop: { code: 'bad-key', message: expect.stringContaining(JUDGE_MODEL) },
  });
  expect(world.serviceRequests).toHaveLength(1);
});

test('a judge that never replies leaves the case unscored, and the run ends', async () => {
  world.judge = (request) => (request.input.includes('q0') ? { stall: true } : judgeReply(request));
  const run = await world.run(judgedCases(2));
  expect(run).toMatchObject({ state: 'completed', counts: { passed: 1, unscored: 1 } });
  expect(run.usage.judges).toMatchObject({ calls: 2, unmeteredCalls: 1, cost: { partial: true } });
});

test('a provider that stays down interrupts a long run', async () => {
  world.answer = () => ({ error: 'server-error' });
  const run = await world.run(checkedCases(200));
  expect(run).toMatchObject({ state: 'interrupted', stop: { code: 'provider-unavailable' } });
  expect(run.counts.cancelled).toBeGreaterThan(100);
});

test('a judge that stays down interrupts a long run, and resuming it calls the service for no saved answer', async () => {
  world.judge = () => ({ error: 'server-error' });
  const run = await world.run(judgedCases(120));
  expect(run).toMatchObject({ state: 'interrupted', stop: { code: 'provider-unavailable' } });
  expect(run.counts.cancelled).toBeGreaterThan(50);

  world.judge = (request) => judgeReply(request);
  expect((await world.derive(run, 'resume')).counts.passed).toBe(120);
  expect(world.serviceRequests).toHaveLength(120);
});

test('a fallback answers where the model gives no answer, and the run records both', async () => {
  world.answer = ({ model, input }) => (model === SERVICE_MODEL && input === 'q1' ? { error: 'overloaded' } : input);
  const run = await world.run(checkedCases(2), { concurrency: 1, spec: { ...SPEC, fallbacks: ['gpt-6-sol'] } });
  expect(run).toMatchObject({ counts: { passed: 2 }, provenance: { servedModels: [SERVICE_MODEL, 'gpt-6-sol'] } });
  expect(run.usage.answers.cost).toMatchObject({ currency: 'NOK', partial: true, estimated: true });
});

test('a case that a filter kept from the model is scored', async () => {
  world.answer = failingOn('farlig', { error: 'content-filter' });
  const run = await world.run([...checkedCases(1), { input: 'farlig', type: 'must_reject' }]);
  expect(run).toMatchObject({ state: 'completed', counts: { passed: 2 } });
});

test('a run in which no case reached a declared model is refused', async () => {
  world.answer = () => ({ error: 'content-filter' });
  const run = await world.run([{ input: 'farlig', type: 'must_reject' }]);
  expect(run).toMatchObject({ state: 'failed', stop: { code: 'no-model-reached' } });
});

test('usage that was not reported is unknown, not zero', async () => {
  world.answer = ({ input }) => ({ text: input, usage: null });
  expect((await world.run(checkedCases(1))).usage.answers).toMatchObject({ calls: 1, inputTokens: null, cost: null });
});

test("a stop's reason comes in the reader's language", async () => {
  world.answer = () => ({ error: 'quota' });
  const { id } = await world.run(checkedCases(1));
  const { body } = await world.http('get', `/eval-runs/${id}`).set('Accept-Language', 'de, en;q=0.5, nb-NO;q=0.8');
  expect(body.stop.message).toMatch(/^Kvoten for gpt-6-luna/);
});
