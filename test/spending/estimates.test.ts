import { Estimates, Services, Spending } from '#platform';
import { checkedCases, JUDGE_MODEL, judgedCases, SERVICE_MODEL, SPEC, useWorld } from '../support/world.ts';
import { flatPrices, nok } from './support.ts';

const world = useWorld((settings) => ({
  ...settings,
  models: {
    ...settings.models,
    'gpt-6-dear': { connection: 'first', price: { currency: 'NOK', input: 50, output: 1 } },
  },
}));
beforeEach(() => flatPrices(world, 5));

const estimate = (request) =>
  world.host.get(Estimates).ofEvaluation(world.caller, 'assistant', { testSets: [{ testSet: 'basics' }], ...request });
const estimateDerived = ({ id }, request) => world.host.get(Estimates).ofDerivedRun(world.caller, id, request);
const usage = (query) => world.host.get(Spending).usage(world.caller, query);

describe('an estimate', () => {
  test('before any run counts the calls, guesses the cost, and leaves the time unknown', async () => {
    const step = { input: 'q', expected: { criteria: 'Er riktig' } };
    await world.saveDraft();
    await world.saveCases([...checkedCases(3), { steps: [step, step] }]);
    const result = await estimate({ repetitions: 2 });
    expect(result).toMatchObject({ attempts: 8, calls: { answers: 10, judges: 4 }, durationMs: null, rough: true });
    expect([result.cost.amount > 0, world.provider.requests.length]).toEqual([true, 0]);
  });

  test('scales the latest completed run, and passes over a later one that was stopped', async () => {
    const { id } = await world.run(judgedCases(4));
    await world.rerun({ maxCost: { amount: 1 }, concurrency: 1 });
    const result = await estimate({ repetitions: 3 });
    expect(result).toMatchObject({ calls: { answers: 12, judges: 12 }, cost: nok(48), basedOn: [id], rough: false });
    expect(result.durationMs).toBeGreaterThan(0);
  });

  test("of a spec that is not the draft uses that spec's prices, and names a model that has none", async () => {
    await world.run(judgedCases(2));
    const withModel = async (model) => {
      const saved = await world.host.get(Services).saveSpec(world.caller, 'assistant', { spec: { ...SPEC, model } });
      return estimate({ specHash: saved.specHash });
    };
    expect((await withModel('gpt-6-dear')).cost).toMatchObject({ amount: 16, partial: false });
    expect(await withModel('gpt-6-sol')).toMatchObject({
      cost: { amount: 6, partial: true },
      unpricedModels: ['gpt-6-sol'],
    });
  });

  test('of a derived run covers only what is left, and says what a cap will do', async () => {
    const completed = await world.run(judgedCases(4));
    const stopped = await world.rerun({ maxCost: { amount: 5 }, concurrency: 1 });
    expect(await estimateDerived(stopped, { mode: 'resume' })).toMatchObject({
      calls: { answers: 2, judges: 3 },
      cost: nok(11),
      spentBefore: nok(5),
      refusals: [{ code: 'spending.refusal.cost-cap' }],
    });
    const warningsAt = async (amount) =>
      (await estimateDerived(stopped, { mode: 'resume', maxCost: { amount } })).warnings;
    expect([await warningsAt(15), await warningsAt(16)]).toMatchObject([[{ code: 'spending.warning.cost-cap' }], []]);
    expect((await estimateDerived(completed, { mode: 'judge-again' })).calls).toEqual({ answers: 0, judges: 4 });
  });
});

describe('usage', () => {
  test('counts each call once, by service and model, though derived runs show it again', async () => {
    const again = await world.derive(await world.run(judgedCases(2)), 'judge-again');
    expect(again.usage.total.cost.amount).toBe(14);
    expect(await usage()).toMatchObject({
      total: { calls: 6, inputTokens: 600_000, cost: nok(14) },
      services: [{ service: 'assistant', usage: { cost: nok(14) } }],
      models: [
        { model: JUDGE_MODEL, usage: { cost: nok(12) } },
        { model: SERVICE_MODEL, usage: { cost: nok(2) } },
      ],
    });
    expect((await usage({ month: '2020-01' })).total.calls).toBe(0);
  });

  test('keeps currencies apart, and marks them partial beside a call of unknown cost', async () => {
    world.answer = ({ input }) => ({ text: input, ...{ q0: { cost: 0.5 }, q1: { usage: null } }[input] });
    await world.run(checkedCases(3));
    expect((await usage()).total).toMatchObject({
      calls: 3,
      unmeteredCalls: 1,
      cost: null,
      costs: [
        { currency: 'NOK', partial: true },
        { currency: 'USD', amount: 0.5, partial: true },
      ],
    });
  });
});
