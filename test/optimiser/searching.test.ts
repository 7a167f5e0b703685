import { hash } from 'node:crypto';
import { AuditLog, Erasure, Optimisations, OptimiserSettings, Services } from '#platform';
import { judgeReply } from '#testing';
import { refusalOf } from '../spending/support.ts';
import { JUDGE_MODEL, SERVICE_MODEL, SPEC, times, useWorld } from '../support/world.ts';
import {
  ended,
  isProposing,
  optimise,
  optIn,
  PLANTED,
  planted,
  proposals,
  splitCases,
  startOptimising,
} from './support.ts';

const world = useWorld((settings) => ({ ...settings, judges: [JUDGE_MODEL, 'mistral-large'] }));
const optimisations = () => world.host.get(Optimisations);
const draft = () => world.host.get(Services).draft(world.caller, 'assistant');
const proposerRequests = () => world.provider.requests.filter(isProposing);

beforeEach(async () => {
  world.answer = planted;
  await world.saveDraft();
});

test('it finds a planted improvement, and the proposing model is sent no holdout text', async () => {
  const before = await draft();
  const twin = { id: 'twin', input: 'HIDDEN 0', expected: { contains: 'tre uker' } };
  await optIn(world, [...splitCases(4, 10, { criteria: 'Er presis' }), twin]);
  world.judge = (request) =>
    judgeReply(request, (_, { output }) => ({
      verdict: output.includes('uker') ? 'pass' : 'fail',
      explanation: `Om ${output}`,
    }));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.1 }]);
  const found = await optimise(world);

  expect(found).toMatchObject({
    specHash: before.specHash,
    conclusion: 'better',
    change: { before: SPEC.instructions, after: `Svar kort. ${PLANTED}`, reasons: [`Fordi: Svar kort. ${PLANTED}`] },
    holdout: { difference: { estimate: 1, n: 10 }, counts: { improved: 10, regressed: 0 } },
    holdoutUses: { optimisations: 1, runs: 0 },
    // One candidate answers as the draft does, so three of its four verdicts cost no call.
    usage: { proposals: { calls: 1 }, answers: { calls: 3 * 4 + 2 * 10 }, judges: { calls: 32 - 3 } },
  });
  const sent = JSON.stringify(proposerRequests());
  expect([sent.includes('Om open 3: snart'), sent.includes('HIDDEN')]).toEqual([true, false]);
  expect(proposerRequests()[0].instructions).not.toContain('open 3');
  const onHoldout = world.serviceRequests.filter(({ input }) => input.startsWith('HIDDEN'));
  expect(new Set(onHoldout.map(({ instructions }) => instructions))).toEqual(
    new Set([found.change.before, found.change.after]),
  );

  expect((await world.decide(found.change.specHash)).verdict).toBe('inconclusive');
  const { items } = await world.runs.list(world.caller);
  expect(items.map(({ partOf }) => partOf)).toEqual(times(5, () => ({ kind: 'optimisation', id: found.id })));

  await optimisations().approve(world.caller, found.id);
  expect((await draft()).specHash).toBe(found.change.specHash);
  expect(await world.sql('SELECT FROM service_versions')).toEqual([]);
  expect(await refusalOf(optimisations().reject(world.caller, found.id))).toEqual(['already-decided']);
  const log = await world.host.get(AuditLog).list(world.caller);
  expect(log.items.map(({ action }) => action)).toEqual(
    expect.arrayContaining(['optimiser-turned-on', 'optimisation-started', 'optimisation-approved', 'holdout-read']),
  );
});

test('where there is only noise, the lucky candidate is not called better', async () => {
  await optIn(world, splitCases(12, 30));
  world.answer = (request) => {
    if (isProposing(request)) return proposals(...times(3, (n) => `Variant ${proposerRequests().length}.${n}`));
    return hash('sha256', request.instructions + request.input) < '8' ? 'tre uker' : 'snart';
  };
  const found = await optimise(world, { rounds: 2 });
  const passed = found.trials.map(({ run }) => run.counts.passed);
  expect([passed.length, Math.max(...passed) > passed[0]]).toEqual([7, true]);
  expect(found).toMatchObject({
    conclusion: 'within-uncertainty',
    message: expect.stringMatching(/^Nothing was shown/),
  });
  expect(await refusalOf(optimisations().approve(world.caller, found.id))).toEqual(['not-shown-better']);
  expect((await optimisations().approve(world.caller, found.id, { anyway: true })).decision.approved).toBe(true);
});

test('the holdout is left unused where no candidate beats the draft, and a useless model is no finding', async () => {
  await optIn(world, splitCases(2, 8));
  world.answer = (request) => (isProposing(request) ? proposals('Vær høflig.') : 'snart');
  const found = await optimise(world, { rounds: 2 });
  expect(found).toMatchObject({ conclusion: 'no-candidate', change: null, holdoutUses: { optimisations: 0 } });
  expect(await refusalOf(optimisations().approve(world.caller, found.id))).toEqual(['no-proposal']);

  world.answer = () => 'snart';
  expect(await optimise(world, { rounds: 1 })).toMatchObject({
    state: 'failed',
    notes: [{ code: 'optimiser.stop.no-proposal' }],
  });
  expect(JSON.stringify(world.provider.requests)).not.toContain('HIDDEN');
});

test('the judge is kin to neither the service nor the proposing model', async () => {
  await optIn(world, splitCases(1, 8, { criteria: 'Er presis' }));
  const found = await optimise(world, { proposer: JUDGE_MODEL, rounds: 1 });
  expect([found.conclusion, found.judge]).toEqual(['better', 'mistral-large']);
  expect(new Set(world.judgeRequests.map(({ model }) => model))).toEqual(new Set(['mistral-large']));

  world.answer = (request) => ({
    text: planted(request),
    servedModel: isProposing(request) ? 'claude-haiku-5' : undefined,
  });
  expect(await optimise(world)).toMatchObject({
    proposer: SERVICE_MODEL,
    state: 'failed',
    notes: [{ code: 'optimiser.stop.kin' }],
  });
});

test('every reason to refuse is given before any call', async () => {
  await world.saveCases(splitCases(0, 3));
  expect(await refusalOf(startOptimising(world, { proposer: 'unheard-of' }))).toEqual([
    'cannot-optimise',
    'optimiser.refusal.not-opted-in',
    'optimiser.refusal.no-open-cases',
    'optimiser.refusal.too-few-holdout',
    expect.stringContaining('unknown-model'),
  ]);
  await optIn(world, splitCases(2, 8));
  expect(await refusalOf(startOptimising(world, { proposer: 'gpt-6-sol', maxCost: { amount: 9 } }))).toEqual([
    'cannot-optimise',
    'spending.refusal.no-price',
  ]);
  const runner = { ...world.caller, permissions: ['view', 'run'] };
  const request = { testSet: 'basics', maxCost: { amount: 9 } };
  expect(await refusalOf(optimisations().start(runner, 'assistant', request))).toEqual(['permission-needed']);
  const { estimate, notes } = await optimisations().preview(world.caller, 'assistant', { testSet: 'basics' });
  expect([estimate.calls.answers, notes[0].code]).toEqual([10 * 2 + 2 * 8 + 3, 'optimiser.wins-needed']);
  expect(world.provider.requests).toEqual([]);
});

test('approving is refused once the draft has changed, and a rejected proposal still counts as a use', async () => {
  await optIn(world, splitCases(1, 8));
  const { id } = await optimise(world);
  await world.saveDraft({ ...SPEC, instructions: 'Annet.' });
  expect(await refusalOf(optimisations().approve(world.caller, id))).toEqual(['draft-changed']);
  expect((await draft()).spec.instructions).toBe('Annet.');
  await optimisations().reject(world.caller, id);
  await world.rerun();
  const { holdoutUses } = await optimisations().preview(world.caller, 'assistant', { testSet: 'basics' });
  expect(holdoutUses).toEqual({ optimisations: 1, runs: 1 });
});

test('a case that is moved to the holdout meanwhile is kept from the proposing model, and hides the reasons', async () => {
  const cases = splitCases(2, 8);
  await optIn(world, cases);
  let moved;
  world.answer = async (request) => {
    await (moved ??= world.saveCases([{ ...cases[0], split: 'holdout' }, ...cases.slice(1)]));
    return planted(request);
  };
  const found = await optimise(world);
  expect([found.conclusion, found.testSetVersion, found.change.reasons.length]).toEqual(['better', 1, 1]);
  expect(JSON.parse(proposerRequests()[0].input).failures.map(({ steps }) => steps[0].input)).toEqual(['open 1']);
  expect(JSON.stringify(await optimisations().get({ ...world.caller, permissions: ['view'] }, found.id))).not.toMatch(
    /Fordi|HIDDEN|NOK/,
  );
});

test.each([
  ['erasing a case', () => world.host.get(Erasure).eraseCase(world.caller, 'basics', { case: 'o0', reason: 'Krav' })],
  ['expiring a run', ({ trials }) => world.host.get(Erasure).expireRun(world.caller, trials[0].run.id)],
])('%s removes the reasons, and leaves the conclusion', async (_, erase) => {
  await optIn(world, splitCases(2, 8));
  const found = await optimise(world);
  await erase(found);
  expect(await optimisations().get(world.caller, found.id)).toMatchObject({
    conclusion: 'better',
    change: { reasons: null },
  });
  expect(await world.sql('SELECT FROM optimisation_reasons')).toEqual([]);
});

test('opting out stops it at its next step', async () => {
  await optIn(world, splitCases(1, 8));
  world.answer = (request) =>
    world.host
      .get(OptimiserSettings)
      .set(world.caller, 'assistant', { enabled: false })
      .then(() => planted(request));
  expect((await ended(world, await startOptimising(world))).state).toBe('interrupted');
  expect(proposerRequests()).toEqual([]);
});

test('a proposal that gets no answers loses, and the next is still tried', async () => {
  await optIn(world, splitCases(30, 10));
  world.answer = (request) => (request.instructions === 'Vær høflig.' ? { error: 'bad-request' } : planted(request));
  const { conclusion, trials } = await optimise(world, { rounds: 1 });
  expect([conclusion, ...trials.map(({ run }) => run.state)]).toEqual([
    'better',
    'completed',
    'interrupted',
    'completed',
  ]);
});

test('one whose draft gets no answers does not advise resuming', async () => {
  await optIn(world, splitCases(30, 10));
  world.answer = () => ({ error: 'bad-request' });
  const { state, notes } = await optimise(world);
  expect([state, notes[1].message]).toEqual(['interrupted', 'The service gave no usable answers.']);
});
