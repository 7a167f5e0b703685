import { Estimates, Matrices, Services, Spending } from '#platform';
import { judgeReply } from '#testing';
import {
  checkedCases,
  eventually,
  JUDGE_MODEL,
  judgedCases,
  SERVICE_MODEL,
  SPEC,
  times,
  useWorld,
} from '../support/world.ts';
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
    // Other questions, so that no verdict is reused.
    const others = judgedCases(4).map((each) => ({ ...each, input: each.input.toUpperCase() }));
    const stopped = await world.run(others, { maxCost: { amount: 5 }, concurrency: 1 });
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

describe('against a provider that counts tokens by length, an estimate', () => {
  const text = (length) => 'Svar på bokmål, og vis til vedtaket. '.repeat(length / 20).slice(0, length);
  const asked = (length, expected = { contains: 'Svar' }) =>
    times(8, (n) => ({ id: `c${n}`, input: `${text(length)} ${n}`, expected }));
  const JUDGED = { criteria: ['Er riktig'] };

  /** It counts all that it is sent: messages, tools and schemas. */
  function countByLength({ characters = 4, answer = () => text(120), unseen = 0 } = {}) {
    const counted = ({ body }, text, more = 0) => ({
      text,
      usage: {
        input: Math.ceil(JSON.stringify(body).length / characters) + more,
        output: Math.ceil(text.length / characters),
      },
    });
    world.answer = (request) => counted(request, answer(request), unseen);
    world.judge = (request) => counted(request, judgeReply(request));
  }

  async function estimateAndRun(cases, spec) {
    await world.saveDraft(spec);
    await world.saveCases(cases);
    const { cost, ranges, ...expected } = await estimate();
    const { amount } = (await world.rerun()).usage.total.cost;
    const [{ low, high }] = ranges;
    return { ...expected, amount, off: Math.abs(cost.amount / amount - 1), isInRange: low <= amount && amount <= high };
  }

  const [short, long] = [320, 3200].map((length) => ({ ...SPEC, instructions: text(length) }));
  const tools = times(10, (n) => ({ name: `tool${n}`, description: text(300), results: [{ result: text(2000) }] }));
  const conversation = [{ steps: times(8, () => ({ input: text(600), expected: JUDGED })) }];

  test.each([
    ['the instructions grow tenfold', [asked(60), short], [asked(60), long], {}],
    ['they do, with a denser tokenizer', [asked(60), short], [asked(60), long], { characters: 2.5 }],
    ['they do, beside passages that it cannot see', [asked(60), short], [asked(60), long], { unseen: 3000 }],
    ['they shrink to a tenth', [asked(60), long], [asked(60), short], {}],
    ['tools are added', [asked(60), short], [asked(60), { ...short, tools }], {}],
    ['the questions grow', [asked(60, JUDGED), short], [asked(6000, JUDGED), short], {}],
    ['the references grow', [asked(60, JUDGED), short], [asked(60, { reference: text(6000) }), short], {}],
    ['questions become conversations', [asked(600, JUDGED), short], [conversation, short], {}],
    ['a dearer model gets longer instructions', [asked(60), short], [asked(60), { ...long, model: 'gpt-6-dear' }], {}],
  ])('is within 25%% of the cost when %s', async (_, [cases, spec], after, provider) => {
    countByLength(provider);
    const before = (await world.run(cases, { spec })).usage.total.cost.amount;
    const { off, amount } = await estimateAndRun(...after);
    expect(off).toBeLessThan(0.25);
    expect(Math.abs(amount / before - 1)).toBeGreaterThan(0.2);
  });

  test.each([3, 120, 4000])('of a first run has a range that holds the cost of answers of %i characters', async (n) => {
    countByLength({ answer: () => text(Math.max(20, n)).slice(0, n) });
    expect(await estimateAndRun(asked(60, JUDGED), short)).toMatchObject({ rough: true, isInRange: true });
  });

  test('of another model has a range that holds far longer answers, and goes by that model once it has run', async () => {
    let answers = 0;
    countByLength({ answer: ({ model }) => text(model === SERVICE_MODEL ? 5000 : 120) + answers++ });
    await world.run(asked(60, JUDGED), { spec: { ...short, model: 'gpt-6-dear' } });
    expect(await estimateAndRun(asked(60, JUDGED), short)).toMatchObject({ isInRange: true });

    await world.run(asked(60, JUDGED), { spec: { ...short, model: 'gpt-6-dear' } });
    expect((await estimateAndRun(asked(60, JUDGED), long)).off).toBeLessThan(0.25);
    const { cost, ranges } = await estimate();
    expect(ranges).toEqual([{ currency: 'NOK', low: cost.amount, high: cost.amount }]);
  });

  test('warns of a cap that longer instructions will reach, and more gently of one that is in its range', async () => {
    countByLength();
    const { amount } = (await world.run(asked(60), { spec: short })).usage.total.cost;
    await world.saveDraft(long);
    const { cost, ranges } = await estimate();
    const warningsAt = async (amount) => (await estimate({ maxCost: { amount } })).warnings.map(({ code }) => code);
    expect([await warningsAt(amount * 2), await warningsAt(cost.amount), await warningsAt(ranges[0].high)]).toEqual([
      ['spending.warning.cost-cap'],
      ['spending.warning.may-reach-cost-cap'],
      [],
    ]);
  });

  test("of a matrix follows the spec, at each model's price", async () => {
    countByLength();
    await world.run(asked(60), { spec: short });
    await world.saveDraft(long);
    const [matrices, request] = [world.host.get(Matrices), { models: [SERVICE_MODEL, 'gpt-6-dear'] }];
    const { confirmation, expected } = await matrices.estimate(world.caller, 'assistant', request);
    const before = (await usage()).total.cost.amount;
    await matrices.start(world.caller, 'assistant', { ...request, confirmation });
    await world.untilIdle();
    expect(Math.abs(expected.cost.amount / ((await usage()).total.cost.amount - before) - 1)).toBeLessThan(0.25);
  });

  test('sees both kinds of case in a large set where they take turns', async () => {
    await world.saveDraft({ model: 'gpt-6-dear' });
    const expected = { contains: 'Svar' };
    await world.saveCases(times(400, (n) => ({ input: `${text(n % 2 ? 20_000 : 20)} ${n}`, expected })));
    const cost = ((200 * 20_000) / 3.5 / 1e6) * 50;
    expect(Math.abs((await estimate()).cost.amount / cost - 1)).toBeLessThan(0.25);
  });
});

describe('a run under way', () => {
  /** Lets so many verdicts through, and gives the run as it then stands. */
  async function heldAfter(verdicts, start) {
    const { judge } = world;
    let letGo;
    const held = new Promise((resolve) => (letGo = resolve));
    let asked = 0;
    world.judge = (request) => (++asked > verdicts ? held.then(() => judge(request)) : judge(request));
    const { id, counts } = await start();
    const read = () => world.runs.get(world.caller, id);
    await eventually(async () => asked > verdicts && (await read()).counts.passed >= counts.passed + verdicts);
    const run = await read();
    const { body: withoutUsage } = await world.http('get', `/eval-runs/${id}`, { permissions: ['view'] });
    letGo();
    world.judge = judge;
    return { run, withoutUsage, ended: await world.wait(run) };
  }

  test('revises its cost from its first answers, and says that it will reach its cap', async () => {
    const { run, withoutUsage, ended } = await heldAfter(4, () =>
      world.start(judgedCases(30), { concurrency: 4, maxCost: { amount: 60 } }),
    );
    const { amount, low, high, warnings } = run.revisedEstimate;
    expect(amount).toBeCloseTo(120);
    expect([low < amount, amount < high, warnings]).toMatchObject([
      true,
      true,
      [{ code: 'spending.warning.cost-cap' }],
    ]);
    expect([withoutUsage.revisedEstimate, ended.revisedEstimate]).toEqual([undefined, undefined]);
  });

  test('that is resumed counts what was spent before once, and its estimate goes by the stopped run', async () => {
    const stopped = await world.run(judgedCases(20), { concurrency: 1, maxCost: { amount: 32 } });
    const request = { mode: 'resume', maxCost: null };
    expect(await estimateDerived(stopped, request)).toMatchObject({ cost: nok(48), basedOn: [stopped.id] });
    const { run } = await heldAfter(4, () => world.runs.derive(world.caller, stopped.id, request));
    expect(run.revisedEstimate).toMatchObject({ amount: expect.closeTo(80), warnings: [] });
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
