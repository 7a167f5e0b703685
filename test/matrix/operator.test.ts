import { AuditLog, Gates, ModelChecks, ModelReleases, Spending } from '#platform';
import { TestHost } from '#testing';
import { testOnServer } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { hostModule } from '../support/host-module.ts';
import { checkedCases, JUDGE_MODEL, judgedCases, times, useWorld } from '../support/world.ts';
import { NOVA, OPERATOR, priced, runCheck, seedService, withModels } from './support.ts';

// A check reaches every tenant, so each test has a pair of models to itself.
const pairs = times(8, (n) => ({ current: `gpt-old${n}`, candidate: `gpt-new${n}` }));

const world = useWorld((settings) => ({
  ...settings,
  imports: [hostModule({ description: { models: [pairs[0].current] } })],
  models: {
    ...withModels(settings).models,
    ...Object.fromEntries(pairs.map(({ current }) => [current, priced(10)])),
    ...Object.fromEntries(pairs.map(({ candidate }) => [candidate, priced(5, { awaitingRelease: true })])),
  },
  tenants: { limited: { models: [pairs[0].current] } },
}));

const release = (model, reason) => world.host.get(ModelReleases).release(OPERATOR, { model, reason });
const logOf = async (tenant) => (await world.host.get(AuditLog).list({ ...world.caller, tenant })).items;
const objectionsTo = (model) =>
  release(model).then(
    () => [],
    ({ reasons }) => reasons.map(({ code }) => code),
  );

test('each affected service gets a verdict or the reason why it has none, and no content is shown', async () => {
  const { current, candidate } = pairs[0];
  const seed = (tenant, count, spec) => {
    world.tenant = tenant;
    const cases = checkedCases(count).map((each) => ({
      ...each,
      id: `SECRET${each.id}`,
      input: `${each.input} SECRET ${tenant}`,
    }));
    return seedService(world, cases, { model: current, instructions: 'SECRET', ...spec });
  };
  await seed('holds', 80, { model: 'gpt-6-sol', fallbacks: [current] });
  await seed('regresses', 20);
  await seed('small', 3);
  await seed('errors', 3);
  await seed('limited', 3);
  await seed('unaffected', 3, { model: 'gpt-6-sol' });
  await seed('capped', 3);
  await world.host.get(Spending).setMonthlyCap(world.caller, { cap: { amount: 0, currency: 'NOK' } });
  world.tenant = 'fixed';
  await seedService(world, checkedCases(3), { kind: 'own', note: 'SECRET' });
  world.tenant = 'bare';
  await world.saveDraft({ model: current });
  world.answer = ({ model, input }) => {
    if (model !== candidate) return input;
    return input === 'q0 SECRET errors' ? { error: 'too-long' } : input.endsWith('regresses') ? 'SECRET' : input;
  };

  const estimate = await world.host.get(ModelChecks).estimate(OPERATOR, pairs[0]);
  expect(estimate).toMatchObject({ attempts: 212, expected: { calls: { answers: 212 }, cost: { currency: 'NOK' } } });
  expect(world.provider.requests).toEqual([]);

  const check = await runCheck(world, pairs[0]);
  expect(check.services.map(({ tenant, verdict, obstacle }) => [tenant, verdict, obstacle?.code])).toEqual([
    ['regresses', 'regresses', undefined],
    ['errors', 'inconclusive', 'missing-results'],
    ['small', 'inconclusive', 'uncertain'],
    ['bare', 'untested', 'no-test-set'],
    ['capped', 'untested', 'cap'],
    ['fixed', 'untested', 'cannot-swap'],
    ['limited', 'untested', 'not-permitted'],
    ['holds', 'holds', undefined],
  ]);
  expect(check.services.filter(({ role }) => role === 'fallback').map(({ tenant }) => tenant)).toEqual(['holds']);
  expect(JSON.stringify([estimate, check])).not.toMatch(/SECRET|basics/);
  expect(await objectionsTo(candidate)).toEqual(
    ['regresses', 'inconclusive', 'untested'].map((each) => `matrix.check.${each}`),
  );

  await release(candidate, 'The old one is withdrawn');
  const actions = async (tenant) =>
    (await logOf(tenant)).filter(({ actor }) => actor === 'operator').map(({ action }) => action);
  expect(await actions('holds')).toEqual([
    'model-released-anyway',
    'run-started',
    'run-started',
    'model-check-started',
  ]);
  expect(await actions('bare')).toEqual(['model-released-anyway', 'model-check-skipped']);
  const [entry] = await logOf('holds');
  expect(entry).toMatchObject({ reason: 'The old one is withdrawn', details: { services: [{ verdict: 'holds' }] } });
});

test('a model that awaits release passes no gate and cannot be published with, until a good check releases it', async () => {
  const { current, candidate } = pairs[1];
  const { specHash: inUse } = await seedService(world, checkedCases(80), { model: current });
  await world.rerun();
  await world.publish({ specHash: inUse });
  expect(await objectionsTo(candidate)).toEqual(['matrix.check.none']);
  expect((await runCheck(world, pairs[1])).totals.holds).toBe(1);

  const { specHash: fallsBack } = await world.saveDraft({ model: current, fallbacks: [candidate] });
  const { specHash } = await world.saveDraft({ model: candidate });
  const refusal = { code: 'cannot-publish', reasons: [{ code: 'matrix.awaiting-release' }] };
  for (const hash of [specHash, fallsBack])
    await expect(world.publish({ specHash: hash, override: { reason: 'Haster' } })).rejects.toMatchObject(refusal);
  expect(await world.decide()).toMatchObject({ verdict: 'inconclusive', reason: { code: 'matrix.awaiting-release' } });

  expect(await release(candidate)).toMatchObject({ release: { by: 'operator', reason: null }, objections: [] });
  expect((await world.publish({ specHash })).version).toBe(2);
});

slowTest('a check speaks only of the services as they were, and a second one makes no model call', async () => {
  const { current, candidate } = pairs[2];
  await seedService(world, checkedCases(80), { model: current });
  await runCheck(world, pairs[2]);
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.8 }]);
  expect(await objectionsTo(candidate)).toEqual(['matrix.check.outdated']);

  world.provider.requests.length = 0;
  await runCheck(world, pairs[2]);
  expect(world.provider.requests).toEqual([]);
  expect(await objectionsTo(candidate)).toEqual([]);
});

test('a check against a model that nobody uses releases nothing, and none starts unconfirmed', async () => {
  await runCheck(world, pairs[3]);
  expect(await objectionsTo(pairs[3].candidate)).toEqual(['matrix.check.none']);
  await world
    .http('post', '/model-checks')
    .send({ ...pairs[3], confirmation: 'yes' })
    .expect(409);
  await world
    .http('post', '/model-check-estimates')
    .send({ ...pairs[3], candidate: 'constructor' })
    .expect(400);
});

test('no case worse is no objection, but a service that fails its own gate is one, and the list says so', async () => {
  const { current, candidate } = pairs[4];
  const { specHash } = await seedService(world, checkedCases(40), { model: current });
  await world.rerun();
  await world.publish({ specHash });
  expect((await runCheck(world, pairs[4])).services).toMatchObject([
    { verdict: 'unchanged', published: true, role: 'model', obstacle: null, gate: { candidate: 'pass' } },
  ]);
  expect((await world.host.get(ModelReleases).list(OPERATOR)).items).toContainEqual({
    model: candidate,
    release: null,
    objections: [],
  });

  world.tenant = 'failing';
  await seedService(world, checkedCases(80), { model: current });
  world.answer = () => 'nei';
  const check = await runCheck(world, pairs[4]);
  expect(check.services[0]).toMatchObject({ verdict: 'fails', published: false, gate: { current: 'fail' } });
  expect(await objectionsTo(candidate)).toEqual(['matrix.check.fails']);
  expect((await world.host.get(ModelChecks).list(OPERATOR)).items[0]).toMatchObject({
    id: check.id,
    totals: { fails: 1, unchanged: 1, holds: 0 },
    conclusion: { code: 'matrix.check.fails' },
  });
  await world.http('get', '/model-warnings').expect(200, { items: [] });
});

test('only the agency whose service regresses is told, for as long as the service uses the model', async () => {
  const { current, candidate } = pairs[5];
  const warnings = async (tenant, query = '') =>
    (await world.http('get', `/model-warnings${query}`, { tenant, permissions: ['view'] }).expect(200)).body.items;
  for (world.tenant of ['spared', 'hit'])
    await seedService(world, checkedCases(20), { model: current, instructions: world.tenant });
  world.answer = ({ model, input, instructions }) => (model === candidate && instructions === 'hit' ? 'nei' : input);
  await runCheck(world, pairs[5]);
  await runCheck(world, pairs[5]);

  const told = await warnings('hit');
  expect(told).toMatchObject([{ service: 'assistant', ...pairs[5], reason: { code: 'matrix.warning.regresses' } }]);
  const { body: matrix } = await world.http('get', `/matrices/${told[0].matrix}`).expect(200);
  expect(matrix.warning).toEqual(told[0].reason);
  expect(JSON.stringify([told, matrix])).not.toContain('spared');
  expect([await warnings('spared'), await warnings('hit', '?service=other')]).toEqual([[], []]);

  await world.saveDraft({ model: 'gpt-6-sol' });
  expect(await warnings('hit')).toEqual([]);
});

test('a model that the provider does not know is named as the cause', async () => {
  const { current, candidate } = pairs[6];
  await seedService(world, checkedCases(2), { model: current });
  world.answer = ({ model, input }) => (model === candidate ? { error: 'unknown-model' } : input);
  const { services, conclusion } = await runCheck(world, pairs[6]);
  const message = expect.stringContaining(`does not know the model ${candidate}`);
  expect(services).toMatchObject([{ verdict: 'inconclusive', obstacle: { code: 'unknown-model', message } }]);
  expect(conclusion).toMatchObject({ message });
});

test('a check against a judge counts the services that it judges', async () => {
  await seedService(world, judgedCases(2), { model: 'gpt-6-sol' });
  const { services } = await runCheck(world, { current: JUDGE_MODEL, candidate: pairs[7].candidate });
  expect(services).toMatchObject([
    { tenant: world.tenant, role: 'judge', verdict: 'untested', obstacle: { code: 'judge' } },
  ]);
  expect(world.provider.requests).toEqual([]);
});

testOnServer('a release holds on every instance, and not for another model under the same name', async () => {
  await seedService(world, checkedCases(20), { model: NOVA });
  await world.rerun();
  const reasonOn = async (host) => (await host.get(Gates).decide(world.caller, 'assistant', {})).reason.code;
  const other = await TestHost.start(world.options);
  try {
    expect(await reasonOn(other)).toBe('matrix.awaiting-release');
    await release(NOVA, 'Tested elsewhere');
    expect(await reasonOn(other)).toBe('gates.decision.pass');
  } finally {
    await other.close();
  }
  await world.restart({
    models: { ...world.options.models, [NOVA]: priced(5, { id: 'gpt-7', awaitingRelease: true }) },
  });
  expect(await reasonOn(world.host)).toBe('matrix.awaiting-release');
});
