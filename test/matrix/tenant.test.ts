import { Matrices } from '#platform';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, JUDGE_MODEL, judgedCases, SPEC, useWorld } from '../support/world.ts';
import {
  LUNA,
  matrixEnded,
  MINI,
  MISTRAL,
  priced,
  runMatrix,
  seedService,
  startMatrix,
  withModels,
} from './support.ts';

const world = useWorld((settings) => ({
  ...withModels(settings),
  models: { ...withModels(settings).models, 'mistral-medium': priced(2) },
  environments: ['default', 'elsewhere'],
  judges: ['mistral-medium', JUDGE_MODEL],
  tenants: { limited: { models: [LUNA, MINI] } },
}));

const models = [LUNA, MISTRAL, MINI];
const sideOf = ({ sides }, model) => sides.find((side) => side.model === model);
const estimate = (request) => world.host.get(Matrices).estimate(world.caller, 'assistant', request);
const cheapIsBad = ({ model, input }) => (model === MINI && Number(input.slice(1)) % 2 ? 'nei' : input);

test('the cheapest model that passes the gate is marked, and each is compared with the first', async () => {
  await seedService(world, checkedCases(20));
  world.answer = cheapIsBad;
  const matrix = await runMatrix(world, { models });

  expect(matrix).toMatchObject({
    state: 'completed',
    cheapest: MISTRAL,
    judge: null,
    progress: { done: 60, total: 60 },
  });
  expect(
    matrix.sides.map(({ metrics, gate, difference }) => [metrics.pass.estimate, gate.verdict, difference?.estimate]),
  ).toEqual([
    [1, 'pass', undefined],
    [1, 'pass', 0],
    [0.5, 'inconclusive', -0.5],
  ]);
  expect(sideOf(matrix, LUNA).cost.amount / sideOf(matrix, MISTRAL).cost.amount).toBeCloseTo(2.5);

  const { body } = await world.http('get', `/matrices/${matrix.id}`, { permissions: ['view'] });
  expect(JSON.stringify(body)).not.toMatch(/cost|cheapest/);
});

test('one judge outside all the families grades every side, and a second matrix makes no model call', async () => {
  await seedService(world, judgedCases(3));
  // Its usual judge is kin to a compared model, so this run cannot be reused.
  await world.rerun();
  world.provider.requests.length = 0;
  const first = await runMatrix(world, { models });
  expect(first.judge.model).toBe(JUDGE_MODEL);
  // The sides answer alike, so each later one makes only the call that shows who answers for the judge.
  expect(world.judgeRequests.map(({ model }) => model)).toEqual(Array(3 + 2).fill(JUDGE_MODEL));

  world.provider.requests.length = 0;
  expect(await estimate({ models })).toMatchObject({ newRuns: 0, reusedRuns: 3, attempts: 0 });
  const second = await runMatrix(world, { models });
  expect(world.provider.requests).toEqual([]);
  expect(second.sides.map(({ metrics }) => metrics)).toEqual(first.sides.map(({ metrics }) => metrics));
  expect(second.sides.flatMap(({ runs }) => runs.map(({ reused }) => reused))).toEqual([true, true, true]);
});

test('reuse pools every completed run, and none of another version of the test set', async () => {
  await seedService(world, checkedCases(4));
  world.answer = () => 'nei';
  await world.rerun();
  world.answer = ({ input }) => input;
  await world.rerun();
  const { metrics, runs } = sideOf(await runMatrix(world, { models }), LUNA);
  expect([metrics.pass.estimate, runs.length]).toEqual([0.5, 2]);

  await world.saveCases(checkedCases(5));
  expect(await estimate({ models })).toMatchObject({ newRuns: 3, reusedRuns: 0, attempts: 15 });
});

test('two matrices that start together pay for each run once', async () => {
  await seedService(world, checkedCases(5));
  const request = { models, confirmation: (await estimate({ models })).confirmation };
  const started = await Promise.all(
    [1, 2].map(() => world.host.get(Matrices).start(world.caller, 'assistant', request)),
  );
  for (const matrix of started) expect(sideOf(await matrixEnded(world, matrix), MINI).metrics.pass.n).toBe(5);
  expect(world.provider.requests).toHaveLength(15);
});

test('nothing is spent without the confirmation of exactly this work', async () => {
  await seedService(world, checkedCases(2));
  const { confirmation } = await estimate({ models });
  await world.saveCases(checkedCases(3));
  const start = (body) => world.http('post', '/services/assistant/matrices').send(body);
  await start({ models }).expect(400);
  expect((await start({ models, confirmation }).expect(409)).body.code).toBe('estimate-changed');
  expect(await world.sql('SELECT FROM matrices')).toEqual([]);
});

test('a fallback never answers for a compared model, and its errors can be retried alone', async () => {
  await seedService(world, checkedCases(20), { ...SPEC, fallbacks: ['gpt-6-sol'] });
  world.answer = ({ model, input }) => (model === MINI && /[13579]$/.test(input) ? { error: 'bad-request' } : input);
  const side = sideOf(await runMatrix(world, { models: [LUNA, MINI] }), MINI);
  expect(side).toMatchObject({ metrics: { pass: { n: 10, missing: 10 } }, gate: { verdict: 'inconclusive' } });
  expect(world.provider.requests.filter(({ model }) => model === 'gpt-6-sol')).toEqual([]);

  world.answer = ({ input }) => input;
  world.provider.requests.length = 0;
  const retried = await runMatrix(world, { models: [LUNA, MINI], retryErrors: true, maxCost: { amount: 5 } });
  expect(retried).toMatchObject({ cheapest: MINI, progress: { done: 10, total: 10 } });
  expect(world.provider.requests).toHaveLength(10);
});

test('a verdict names its gate and the fallbacks that were left out, and is outdated once its grounds change', async () => {
  const rules = [{ testSet: 'basics', kind: 'no-regression', margin: 0.3 }];
  const { specHash } = await seedService(world, checkedCases(20), { ...SPEC, fallbacks: ['gpt-6-sol'] }, rules);
  await world.publish({ specHash, override: { reason: 'Første' } });
  const matrix = await runMatrix(world, { models: [LUNA, MINI] });
  const measured = { gateVersion: 1, baselineVersion: 1, base: { specHash, leftOut: ['gpt-6-sol'] } };
  expect(matrix).toMatchObject({ ...measured, outdated: [], cheapest: MINI });
  expect(JSON.stringify(matrix)).not.toContain('published as it is');

  await world.publish({ specHash: sideOf(matrix, MINI).specHash });
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.99 }]);
  await world.saveCases(checkedCases(21));
  expect(await matrixEnded(world, matrix)).toMatchObject({
    ...measured,
    outdated: ['gate', 'test-set', 'published'].map((change) => ({ code: `matrix.outdated.${change}` })),
    cheapest: null,
    conclusion: { code: 'matrix.conclusion.outdated' },
  });
});

test("a service's result and its building blocks' are its draft's or its version's, never what was only tried", async () => {
  const spec = { ...SPEC, uses: ['tone'] };
  const { specHash } = await seedService(world, checkedCases(20), spec);
  const own = await world.rerun();
  await world.publish({ specHash });
  world.answer = cheapIsBad;
  await runMatrix(world, { models: [LUNA, MINI] });
  world.answer = () => 'nei';
  await world.rerun({ environment: 'elsewhere' });
  await world.saveDraft(spec, 'another');
  const overview = async (query = '') => (await world.http('get', `/overview${query}`).expect(200)).body;
  const shown = async () => (await overview()).services[1].latestRuns.map(({ id }) => id);
  expect(await shown()).toEqual([own.id]);
  expect((await overview('?limit=1')).buildingBlocks).toMatchObject([{ pass: { estimate: 1, n: 20 } }]);

  await world.saveDraft({ ...spec, instructions: 'Nytt.' });
  expect(await shown()).toEqual([own.id]);
  const ofDraft = await world.rerun();
  await world.rerun({ specHash });
  expect(await shown()).toEqual([ofDraft.id]);
});

test('a model that a gateway answers for with another does not pass', async () => {
  await seedService(world, checkedCases(20));
  world.answer = ({ input }) => ({ text: input, servedModel: `${LUNA}-2027-01-01` });
  const matrix = await runMatrix(world, { models: [LUNA, MINI] });
  expect(matrix.sides.map(({ gate }) => gate.reason.code)).toEqual(['gates.decision.pass', 'matrix.other-model']);
});

slowTest('the published version is run too where the gate compares with it', async () => {
  const rules = [{ testSet: 'basics', kind: 'no-regression', margin: 0.3 }];
  const { specHash } = await seedService(world, checkedCases(20), SPEC, rules);
  await world.publish({ specHash, override: { reason: 'Første' } });
  await world.saveDraft({ ...SPEC, instructions: 'Svar kortere.' });
  expect(await estimate({ models })).toMatchObject({ includesPublished: true, newRuns: 4 });
  expect((await runMatrix(world, { models })).cheapest).toBe(MINI);
});

test('a model that passes after another did not is confirmed within the matrix, and can be the cheapest', async () => {
  await seedService(world, checkedCases(20));
  world.answer = ({ model, input }) => (model === LUNA ? 'feil' : input);
  expect((await estimate({ models: [LUNA, MINI] })).expected).toMatchObject({ confirmingRuns: 1, attempts: 60 });
  const matrix = await runMatrix(world, { models: [LUNA, MINI] });
  expect(matrix).toMatchObject({ cheapest: MINI, progress: { done: 40, total: 40 } });
  expect(matrix.sides.map(({ runs }) => runs.length)).toEqual([1, 2]);
});

test('one cap holds for all of the runs', async () => {
  await seedService(world, checkedCases(1));
  world.answer = ({ input }) => ({ text: input, usage: { input: 1_000_000, output: 0 } });
  const matrix = await runMatrix(world, { models, maxCost: { amount: 12 } });
  expect(world.provider.requests.map(({ model }) => model)).toEqual([LUNA, MISTRAL]);
  expect(sideOf(matrix, MINI).metrics).toEqual({});
  expect(sideOf(matrix, MINI).problems.map(({ code }) => code)).toContain('matrix.cap-spent');
});

test('a model that the tenant may not use is refused', async () => {
  world.tenant = 'limited';
  await seedService(world, checkedCases(1));
  await expect(estimate({ models })).rejects.toMatchObject({ reasons: [{ code: 'spending.not-permitted' }] });
});

test('a cancelled matrix starts no more runs', async () => {
  await seedService(world, checkedCases(30));
  world.answer = ({ input }) => ({ text: input, delayMs: 400 });
  const started = await startMatrix(world, { models });
  await eventually(() => world.provider.requests.length > 0);
  await world.http('post', `/matrices/${started.id}/cancel`).expect(200);
  expect(await matrixEnded(world, started)).toMatchObject({ state: 'cancelled', cheapest: null });
  expect(await world.sql('SELECT state FROM runs')).toEqual([{ state: 'cancelled' }]);
});

test('a matrix goes on after a restart', async () => {
  await seedService(world, checkedCases(20));
  world.answer = ({ input }) => ({ text: input, delayMs: 50 });
  const started = await startMatrix(world, { models });
  await eventually(() => world.provider.requests.length > 0);
  await world.restart();
  expect((await matrixEnded(world, started)).cheapest).toBe(MINI);
});

test('no run is reused once its judge has other parameters', async () => {
  await seedService(world, judgedCases(1));
  await runMatrix(world, { models });
  const tuned = { ...world.options.models[JUDGE_MODEL], judgeParameters: { reasoningEffort: 'low' } };
  await world.restart({ models: { ...world.options.models, [JUDGE_MODEL]: tuned } });
  expect(await estimate({ models })).toMatchObject({ newRuns: 3, reusedRuns: 0 });
  await runMatrix(world, { models });
  expect(await estimate({ models })).toMatchObject({ newRuns: 0, reusedRuns: 3 });
});
