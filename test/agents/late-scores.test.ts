import { setTimeout } from 'node:timers/promises';
import { Database } from '#database';
import { Evaluations, LateScores } from '#platform';
import { hostModule } from '../support/host-module.ts';
import { checkedCases, eventually, SPEC, times, useWorld } from '../support/world.ts';

const script = {};
const world = useWorld((settings) => ({ ...settings, imports: [hostModule(script)] }));

let tickets;
beforeEach(() => {
  tickets = new Map();
  Object.assign(script, {
    judge: undefined,
    waitSeconds: undefined,
    evaluate({ input, ticket }) {
      tickets.set(input, ticket);
      return 'pending';
    },
  });
});

const cases = (count) =>
  times(count, (n) => ({ id: `c${n}`, input: `q${n}`, expected: { checks: { 'own-check': {} } } }));
const deliver = (input, result, more) =>
  world.host.get(LateScores).deliver(world.caller, { ticket: tickets.get(input), result, ...more });

const jobsOf = async (id) =>
  (await world.host.get(Database).outsideTenants(`SELECT FROM etterprov_jobs.job WHERE data->>'id' = $1`, [id])).rows;

async function waitingRun(count) {
  const { id } = await world.start(cases(count));
  await eventually(async () => (await world.runs.get(world.caller, id)).state === 'waiting-for-scores');
  return world.runs.get(world.caller, id);
}

test('a run waits through a restart, and completes when the last score is delivered', async () => {
  const waiting = await waitingRun(3);
  expect(waiting.lateScores.missing).toEqual([{ evaluator: 'own-check', scores: 3 }]);
  await deliver('q0', { passed: true });
  await world.restart();
  await world
    .http('post', '/scores')
    .send({ ticket: tickets.get('q1'), result: { passed: false, reason: 'Feil sum' } })
    .expect(200);
  expect(await world.runs.get(world.caller, waiting.id)).toMatchObject({
    state: 'waiting-for-scores',
    lateScores: { missing: [{ scores: 1 }] },
  });

  await deliver('q2', { error: 'The grader crashed' });
  const run = await world.wait(waiting);
  expect(run).toMatchObject({ state: 'completed', counts: { passed: 1, failed: 1, unscored: 1 } });
  expect(run.metrics['own-check']).toMatchObject({ estimate: 0.5, n: 2, missing: 1 });
  expect((await world.attempts(run))[1].scores.at(-1).reason.message).toBe('Feil sum');
  expect(world.serviceRequests).toHaveLength(3);
  expect(await world.sql('SELECT FROM late_scores')).toEqual([]);
});

test('at its deadline a run names the evaluator of what is missing, and a late score never reopens it', async () => {
  script.waitSeconds = 1;
  script.evaluate = async ({ input, ticket }) => {
    tickets.set(input, ticket);
    if (input === 'q0') await deliver(input, { passed: true });
    return 'pending';
  };
  const run = await world.run(cases(2));
  expect(run).toMatchObject({
    state: 'completed',
    counts: { passed: 1, unscored: 1 },
    lateScores: { missing: [{ evaluator: 'own-check', scores: 1 }] },
  });
  const [, late] = await world.attempts(run);
  expect(late.scores.at(-1)).toMatchObject({
    status: 'missing',
    reason: { message: expect.stringContaining('own-check') },
  });

  await expect(deliver('q1', { passed: true })).rejects.toMatchObject({ code: 'score-too-late' });
  expect(await world.runs.get(world.caller, run.id)).toEqual(run);

  script.evaluate = () => ({ passed: true });
  expect((await world.derive(run, 'resume')).counts.passed).toBe(2);
  expect(world.serviceRequests).toHaveLength(2);
});

test('scores that all come before the run is done with its attempts leave nothing to wait for', async () => {
  script.evaluate = async ({ input, ticket }) => {
    tickets.set(input, ticket);
    await deliver(input, { passed: true });
    return 'pending';
  };
  expect(await world.run(cases(20))).toMatchObject({ state: 'completed', counts: { passed: 20 } });
});

test('many scores delivered at once each count once', async () => {
  const waiting = await waitingRun(30);
  await Promise.all(times(30, (n) => deliver(`q${n}`, { passed: n % 2 === 0 })));
  expect((await world.wait(waiting)).counts).toMatchObject({ passed: 15, failed: 15 });
});

test('the first score for a ticket stands, and may be sent again', async () => {
  await waitingRun(2);
  await deliver('q0', { passed: false });
  await deliver('q0', { passed: false });
  await expect(deliver('q0', { passed: true })).rejects.toMatchObject({ code: 'score-conflict' });
  expect((await world.runs.list(world.caller)).items[0].lateScores.missing).toEqual([
    { evaluator: 'own-check', scores: 1 },
  ]);
});

test('a ticket is good for its own score only, in its own tenant, and no response shows one', async () => {
  const waiting = await waitingRun(2);
  const ticket = tickets.get('q0');
  const result = { passed: true };
  for (const changed of [ticket.replace('.0.1.1.', '.1.1.1.'), `${ticket}x`, 'nonsense']) {
    const { body } = await world.http('post', '/scores').send({ ticket: changed, result });
    expect(body.code).toBe('invalid-ticket');
  }
  await world.http('post', '/scores', { tenant: 'other' }).send({ ticket, result }).expect(404);
  const [{ secret }] = await world.sql('SELECT ticket_secret AS secret FROM runs');
  expect(JSON.stringify([waiting, await world.attempts(waiting)])).not.toMatch(
    new RegExp(`${secret}|${ticket.split('.')[4]}`),
  );
});

test('cancelling a waiting run keeps the scores that came', async () => {
  const waiting = await waitingRun(2);
  await deliver('q0', { passed: false });
  await world.runs.cancel(world.caller, waiting.id);
  expect(await world.wait(waiting)).toMatchObject({ state: 'cancelled', counts: { failed: 1, unscored: 1 } });
});

test.each([
  ['its last score', () => deliver('q0', { passed: true }), { state: 'completed', counts: { passed: 1 } }],
  ['a cancel', ({ id }) => world.runs.cancel(world.caller, id), { state: 'cancelled' }],
])(
  '%s ends a waiting run while another run of its evaluation goes on, with no job of its own',
  async (_, end, ended) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    script.invoke = async ({ input }) => (input === 'slow' ? held : input);
    await world.saveDraft({ kind: 'own' });
    await world.saveCases(cases(1));
    await world.saveCases([{ input: 'slow', expected: 'done' }], 'long');
    const evaluations = world.host.get(Evaluations);
    const { id, runs } = await evaluations.start(world.caller, 'assistant', {
      testSets: [{ testSet: 'basics' }, { testSet: 'long' }],
    });
    const [waiting, long] = ['basics', 'long'].map((name) => runs.find(({ testSet }) => testSet === name));
    await eventually(async () => (await world.runs.get(world.caller, waiting.id)).state === 'waiting-for-scores');

    await end(waiting);
    expect(await world.wait(waiting)).toMatchObject(ended);
    expect(await jobsOf(id)).toHaveLength(1);
    release('done');
    expect((await world.wait(long)).counts.passed).toBe(1);
  },
);

test('a handover gives an evaluation with a waiting run no second job', async () => {
  script.invoke = ({ input }) => setTimeout(100, input);
  await world.saveDraft({ kind: 'own' });
  await world.saveCases(cases(1));
  await world.saveCases(checkedCases(1000), 'long');
  const { id, runs } = await world.host.get(Evaluations).start(world.caller, 'assistant', {
    testSets: [{ testSet: 'basics' }, { testSet: 'long' }],
    concurrency: 2,
  });
  const waiting = runs.find(({ testSet }) => testSet === 'basics');
  await eventually(async () => (await world.runs.get(world.caller, waiting.id)).state === 'waiting-for-scores');

  await world.restart();
  expect(await jobsOf(id)).toHaveLength(1);
  await deliver('q0', { passed: true });
  expect((await world.wait(waiting)).state).toBe('completed');
  await world.host.get(Evaluations).cancel(world.caller, id);
});

describe("a host's judge", () => {
  const call = (model, servedModel) => ({ model, servedModel, usage: { input: 1_000_000, output: 0 } });

  test('is named on the run, and its usage counts whether it reports now or later', async () => {
    script.judge = { models: ['claude-sonnet-5-6'], version: '3' };
    script.evaluate = ({ input, ticket, reportCall }) => {
      tickets.set(input, ticket);
      if (input === 'q1') return 'pending';
      reportCall(call('claude-sonnet-5-6'));
      return { passed: true };
    };
    const waiting = await waitingRun(2);
    await deliver('q1', { passed: true }, { calls: [call('claude-sonnet-5-6')] });
    const run = await world.wait(waiting);
    expect(run.judges).toMatchObject([{ model: 'own-check', families: ['anthropic'], promptVersion: '3' }]);
    expect(run.usage.judges).toMatchObject({ calls: 2, cost: { amount: 60 } });
    expect(run.counts.passed).toBe(2);
  });

  test.each([
    ['gpt-6-sol', 'judging.same-family'],
    ['my-deployment', 'judging.unknown-family'],
  ])('is refused before anything is spent if it declares %s', async (model, code) => {
    script.judge = { models: ['claude-sonnet-5-6', model], version: '1' };
    await expect(world.start(cases(1), { spec: SPEC })).rejects.toMatchObject({ reasons: [{ code }] });
    expect(world.provider.requests).toEqual([]);
  });

  test("gives no verdict, now or later, where the service's kin answered for it", async () => {
    script.judge = { models: ['claude-sonnet-5-6'], version: '1' };
    const kin = call('claude-sonnet-5-6', 'gpt-6-sol');
    script.evaluate = ({ input, ticket, reportCall }) => {
      tickets.set(input, ticket);
      if (input !== 'q2') reportCall(kin);
      return input === 'q0' ? { passed: true } : 'pending';
    };
    const waiting = await waitingRun(3);
    await deliver('q1', { passed: true });
    await deliver('q2', { passed: true }, { calls: [kin] });
    expect((await world.wait(waiting)).counts).toMatchObject({ passed: 0, unscored: 3 });
  });

  test('is not asked in a run without a judge', async () => {
    script.judge = { models: ['gpt-6-sol'], version: '1' };
    expect((await world.run(cases(1), { judge: false })).counts.unscored).toBe(1);
    expect(tickets.size).toBe(0);
  });
});
