import { Runs, Spending } from '#platform';
import { TestHost } from '#testing';
import { testOnServer } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, judgedCases, SPEC, times, useWorld } from '../support/world.ts';
import { flatPrices, nok, refusalOf } from './support.ts';

const world = useWorld((settings) => ({
  ...settings,
  models: {
    ...settings.models,
    'gpt-6-dollar': { connection: 'first', price: { currency: 'USD', input: 1, output: 1 } },
  },
  tenants: { capped: { monthlyCap: nok(5) } },
}));
beforeEach(() => flatPrices(world));

const setCap = (cap) => world.host.get(Spending).setMonthlyCap(world.caller, { cap });
const usage = () => world.host.get(Spending).usage(world.caller);
const spent = async () => (await usage()).total.cost?.amount ?? 0;

describe("a run's cap", () => {
  test('interrupts it, keeps its results, and lets it be resumed only with a higher one', async () => {
    const run = await world.run(checkedCases(10), { concurrency: 1, maxCost: { amount: 3 } });
    expect(run).toMatchObject({
      state: 'interrupted',
      stop: { code: 'cost-cap' },
      counts: { passed: 3, cancelled: 7 },
      maxCost: nok(3),
    });
    expect(await refusalOf(world.derive(run, 'resume'))).toEqual(['cannot-run', 'spending.refusal.cost-cap']);

    const second = await world.derive(run, 'resume', { maxCost: { amount: 5 } });
    expect(second.counts).toMatchObject({ passed: 5, cancelled: 5 });
    const third = await world.derive(second, 'resume', { maxCost: null });
    expect(third).toMatchObject({ state: 'completed', usage: { total: { cost: nok(10) } } });
    expect([await spent(), world.provider.requests.length]).toEqual([10, 10]);
  });

  test('leaves a run completed where its last call reaches it', async () => {
    expect((await world.run(judgedCases(2), { concurrency: 1, maxCost: { amount: 6 } })).state).toBe('completed');
  });

  test('asks no judge about the answer that reached it, but keeps the answer and makes its checks', async () => {
    const cases = judgedCases(1).map((each) => ({ ...each, expected: { ...each.expected, contains: 'absent' } }));
    const run = await world.run(cases, { maxCost: { amount: 1 } });
    expect([run.stop.code, run.counts.failed, world.judgeRequests.length]).toEqual(['cost-cap', 1, 0]);
    await world.derive(run, 'resume', { maxCost: { amount: 9 } });
    expect([world.serviceRequests.length, world.judgeRequests.length]).toEqual([1, 1]);
  });

  test('is shared by the runs that are started together', async () => {
    await world.saveDraft();
    for (const testSet of ['a', 'b']) await world.saveCases(checkedCases(10), testSet);
    const { body } = await world
      .http('post', '/services/assistant/evaluations')
      .send({ testSets: [{ testSet: 'a' }, { testSet: 'b' }], concurrency: 1, maxCost: { amount: 4 } });
    for (const run of body.runs) await world.wait(run);
    expect(await spent()).toBe(4);
    expect(await refusalOf(world.derive(body.runs[0], 'resume'))).toContain('spending.refusal.cost-cap');
  });

  test('does not let a run that it stopped be set aside for a luckier one', async () => {
    await world.run(checkedCases(60));
    await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.9 }]);
    expect((await world.decide()).verdict).toBe('pass');
    world.answer = () => ({ text: 'wrong', usage: { input: 100_000, output: 0 } });
    expect((await world.rerun({ maxCost: { amount: 30 } })).stop.code).toBe('cost-cap');
    expect((await world.decide()).verdict).not.toBe('pass');
  });

  test('cannot be set or seen without view-usage', async () => {
    const run = await world.run(checkedCases(9), { concurrency: 1, maxCost: { amount: 2.71828 } });
    const as = { permissions: ['view', 'run'] };
    const resume = () => world.http('post', `/eval-runs/${run.id}/derived-runs`, as);
    const [read, refused] = [
      await world.http('get', `/eval-runs/${run.id}`, as),
      await resume().send({ mode: 'resume' }),
    ];
    expect([read.body.stop.code, refused.status]).toEqual(['cost-cap', 422]);
    expect(read.text + refused.text).not.toMatch(/2\.718|NOK|maxCost/);
    expect((await resume().send({ mode: 'resume', maxCost: null })).status).toBe(403);
  });
});

describe.each([
  ["a run's cap", (cases, settings) => world.run(cases, { ...settings, maxCost: nok(100) })],
  ['the monthly cap', (cases, settings) => setCap(nok(100)).then(() => world.run(cases, settings))],
])('under %s', (_, capped) => {
  test.each([
    [{ model: 'gpt-6-sol' }, 'no-price'],
    [{ ...SPEC, fallbacks: ['gpt-6-sol'] }, 'no-price'],
    [{ model: 'gpt-6-dollar' }, 'other-currency'],
  ])('%j is refused before any call', async (spec, reason) => {
    expect(await refusalOf(capped(checkedCases(2), { spec }))).toEqual(['cannot-run', `spending.refusal.${reason}`]);
    expect(world.provider.requests).toEqual([]);
  });

  test.each([
    ['answered', 50, [25, 0]],
    ['judged', 10, [10, 5]],
  ])('a long conversation is stopped between the steps that are %s', async (_, length, calls) => {
    flatPrices(world, 0, 4);
    const steps = times(length, () => ({ input: 'q', expected: { criteria: 'Er riktig' } }));
    const run = await capped([{ steps }]);
    expect([run.state, run.counts.cancelled, await spent()]).toEqual(['interrupted', 1, 100]);
    expect([world.serviceRequests.length, world.judgeRequests.length]).toEqual(calls);
  });

  test('a call that is charged in another currency stops the run', async () => {
    world.answer = ({ input }) => ({ text: input, cost: 0.5 });
    const run = await capped(checkedCases(5), { concurrency: 1 });
    expect([run.stop.code, world.provider.requests.length]).toEqual(['cost-unknown', 1]);
  });

  test('a call that reports no usage stops the run, and keeps its answer', async () => {
    world.answer = ({ input }) => ({ text: input, usage: null });
    const run = await capped(judgedCases(5), { concurrency: 1 });
    expect([run.state, run.stop.code, world.provider.requests.length]).toEqual(['interrupted', 'cost-unknown', 1]);
    flatPrices(world);
    expect((await world.derive(run, 'resume')).counts.passed).toBe(5);
    expect(world.serviceRequests).toHaveLength(5);
  });
});

describe('a call that is cut off', () => {
  /** With so few tokens allowed, its estimate is 0.04 NOK for the output, and a little for the input. */
  const spec = { ...SPEC, parameters: { maxOutputTokens: 500 } };
  beforeEach(() => (world.answer = () => ({ stall: true })));

  async function cancelled(start) {
    const sent = world.provider.requests.length;
    const { id } = await start();
    await eventually(() => world.provider.requests.length > sent);
    await world.runs.cancel(world.caller, id);
    return world.wait({ id });
  }

  test('counts against the monthly cap at an estimate, which is told apart from what is known', async () => {
    await setCap(nok(0.05));
    for (let round = 0; round < 2; round++) await cancelled(() => world.start(checkedCases(1), { spec }));
    expect(await refusalOf(world.rerun())).toEqual(['cannot-run', 'spending.refusal.monthly-cap']);
    const { total, monthlyCap } = await usage();
    expect(total).toMatchObject({ calls: 2, unmeteredCalls: 2, cost: null });
    expect(monthlyCap).toMatchObject({ spent: expect.closeTo(0.08, 2), cutOff: monthlyCap.spent });
  });

  test("counts against a run's cap when the run is resumed", async () => {
    const first = await cancelled(() => world.start(checkedCases(1), { spec, maxCost: nok(0.05) }));
    const second = await cancelled(() => world.runs.derive(world.caller, first.id, { mode: 'resume' }));
    expect(await refusalOf(world.derive(second, 'resume'))).toEqual(['cannot-run', 'spending.refusal.cost-cap']);
    const { body } = await world.http('post', `/eval-runs/${second.id}/estimates`).send({ mode: 'resume' });
    expect(body.spentBefore).toMatchObject({ amount: expect.closeTo(0.08, 2), estimated: true });
  });

  test('by a shutdown counts too', async () => {
    await world.restart({ worker: { handoverSeconds: 0 } });
    await setCap(nok(0.01));
    const run = await world.start(checkedCases(1), { spec });
    await eventually(() => world.provider.requests.length > 0);
    await world.restart();
    expect([(await world.wait(run)).stop.code, world.provider.requests.length]).toEqual(['monthly-cap', 1]);
  });

  slowTest('by a time-out counts too, so the run goes on until the cap is reached', async () => {
    const first = { ...world.options.connections.first, timeoutSeconds: 0.5, retry: { times: 0 } };
    await world.restart({ connections: { ...world.options.connections, first } });
    const run = await world.run(checkedCases(9), { spec, concurrency: 1, maxCost: nok(0.1) });
    await world.restart();
    expect([run.stop.code, run.usage.total.calls]).toEqual(['cost-cap', 3]);
  });
});

describe('the monthly cap', () => {
  test('stops a run, refuses the next, and lets the first go on in the next month', async () => {
    await setCap(nok(4));
    const run = await world.run(checkedCases(6), { concurrency: 1 });
    expect([run.state, run.stop.code, run.counts.passed]).toEqual(['interrupted', 'monthly-cap', 4]);
    expect(await refusalOf(world.rerun())).toEqual(['cannot-run', 'spending.refusal.monthly-cap']);

    for (const table of ['spending', 'monthly_totals']) await world.sql(`UPDATE ${table} SET month = '2020-01'`);
    expect((await world.derive(run, 'resume')).state).toBe('completed');
    expect((await usage()).months.map((month) => month.usage.cost.amount)).toEqual([2, 4]);
  });

  test('binds a run that was under way when it was set', async () => {
    flatPrices(world, 20);
    const run = await world.start(checkedCases(2000), { concurrency: 1 });
    await eventually(() => world.provider.requests.length > 0);
    await setCap(nok(0));
    expect((await world.wait(run)).stop.code).toBe('monthly-cap');
  });

  test("may be lower than the host's ceiling, and never higher or in another currency", async () => {
    world.tenant = 'capped';
    for (const cap of [nok(6), { amount: 1, currency: 'USD' }])
      expect(await refusalOf(setCap(cap))).toEqual(['above-ceiling']);
    expect((await setCap(nok(2))).cap).toEqual(nok(2));
    expect((await setCap(null)).cap).toEqual(nok(5));
    expect((await world.run(checkedCases(9), { concurrency: 1 })).counts.passed).toBe(5);
  });

  test('needs manage to be changed', async () => {
    const { status } = await world
      .http('put', '/usage/monthly-cap', { permissions: ['view-usage'] })
      .send({ cap: null });
    expect(status).toBe(403);
  });

  test('binds diagnostics, whose calls count towards it', async () => {
    await setCap(nok(100));
    const { body } = await world.http('post', '/diagnoses');
    const called = body.models.filter(({ servedModel }) => servedModel);
    expect([called.length, world.provider.requests.length, await spent()]).toEqual([2, 3, 7]);
  });

  testOnServer(
    'holds across two instances, which together pass it by less than one call for each that may be in flight',
    async () => {
      flatPrices(world, 15);
      const other = await TestHost.start({ ...world.options, queue: 'other' });
      try {
        await setCap(nok(100));
        await world.saveDraft();
        await world.saveCases(checkedCases(400));
        const start = (host) => host.get(Runs).start(world.caller, 'assistant', { testSet: 'basics', concurrency: 4 });
        const started = await Promise.all([start(world.host), start(other)]);
        const runs = await Promise.all(started.map((run) => world.wait(run)));

        expect(runs.map(({ stop, counts }) => [stop.code, counts.passed > 0])).toEqual([
          ['monthly-cap', true],
          ['monthly-cap', true],
        ]);
        const total = await spent();
        expect([total, total]).toEqual([world.provider.requests.length, runs[0].counts.passed + runs[1].counts.passed]);
        expect(total).toBeGreaterThanOrEqual(100);
        expect(total).toBeLessThan(100 + 2 * 4);
      } finally {
        await other.close();
      }
    },
  );
});
