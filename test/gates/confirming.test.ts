import { Estimates } from '#platform';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, SPEC, useWorld } from '../support/world.ts';
import { atLeast, codesOf, gateSteps, specWith } from './support.ts';

const world = useWorld();
const { gated, failFirst, release, trySpec } = gateSteps(world);

const CASES = checkedCases(100).map((each, n) => ({ ...each, split: n < 90 ? 'open' : 'holdout' }));
const estimate = () => world.host.get(Estimates).ofEvaluation(world.caller, 'assistant', {});

beforeEach(() => gated(CASES, [atLeast(0.9)]));

async function tryAndMiss(spec = SPEC) {
  failFirst(11);
  await trySpec(spec);
  failFirst(0);
  world.provider.requests.length = 0;
}

test('a first spec needs one run, and so does one that follows only specs that passed', async () => {
  for (const spaces of [0, 1]) {
    expect((await trySpec(specWith(spaces))).runs).toHaveLength(1);
    expect((await world.decide()).verdict).toBe('pass');
  }
});

test('after a spec that did not pass, a second run starts by itself, and the estimate and the wait include it', async () => {
  await tryAndMiss();
  await world.saveDraft(specWith(1));
  expect(await estimate()).toMatchObject({ confirmingRuns: 1, attempts: 200, calls: { answers: 200 } });

  const { state, runs } = await trySpec(specWith(1));
  expect([state, world.serviceRequests.length]).toEqual(['completed', 200]);
  expect(runs).toMatchObject([{ confirmedBy: runs[1].id }, { confirms: runs[0].id, counts: { passed: 100 } }]);
  expect(await estimate()).toMatchObject({ confirmingRuns: 0 });

  const record = { specsTried: 2, specsTriedOnHoldout: 2, needsConfirming: true };
  expect(await world.decide()).toMatchObject({
    verdict: 'pass',
    testSets: [record],
    notices: [
      { message: '2 drafts have been tried on basics since the last release, and 2 of them on its holdout cases.' },
    ],
  });
  expect((await release()).decision.testSets).toMatchObject([record]);
  expect((await trySpec(specWith(2))).runs).toHaveLength(1);
});

test('a lucky run on yet another trailing space is no pass, since the next one is not lucky', async () => {
  await tryAndMiss();
  world.answer = ({ input }) => (world.serviceRequests.length > 100 && /^q\d$/.test(input) ? 'feil' : input);
  expect((await trySpec(specWith(187))).runs.map(({ counts }) => counts.passed)).toEqual([100, 90]);
  expect((await world.decide()).verdict).toBe('inconclusive');
});

slowTest('waiting for a run waits for the one that confirms it', async () => {
  await tryAndMiss();
  await world.saveDraft(specWith(1));
  await world.rerun();
  expect((await world.decide()).verdict).toBe('pass');
});

test('cancelling the confirming run leaves no pass, and starts no other', async () => {
  await tryAndMiss();
  world.answer = ({ input }) => (world.serviceRequests.length > 100 ? { stall: true } : input);
  await world.saveDraft(specWith(1));
  const { evaluation } = await world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  await eventually(() => world.serviceRequests.length > 100);
  const { body } = await world.http('post', `/evaluations/${evaluation}/cancel`);
  expect(body.runs.map(({ state }) => state)).toEqual(['completed', 'cancelled']);
  expect((await world.decide()).rules[0].reason.code).toBe('gates.reason.unconfirmed');
});

test('a run that does not pass is not run again, and a retry that makes it pass is confirmed', async () => {
  await tryAndMiss();
  world.answer = ({ input }) => (/^q\d$/.test(input) ? { error: 'too-long' } : input);
  const { runs } = await trySpec(specWith(1));
  expect(runs).toHaveLength(1);
  failFirst(0);
  expect((await world.derive(runs[0], 'retry-errors')).confirmedBy).not.toBeNull();
  expect((await world.decide()).verdict).toBe('pass');
});

test('of specs that are started at once, only the first can pass on one run', async () => {
  world.answer = ({ instructions, input }) => (instructions === SPEC.instructions ? { stall: true } : input);
  const stalled = await world.runs.start(world.caller, 'assistant', { testSet: 'basics', concurrency: 1 });
  expect((await trySpec({ ...SPEC, instructions: 'Ny.' })).runs).toHaveLength(2);
  await world.runs.cancel(world.caller, stalled.id);
});

test('a spec that was tried on the open cases alone is counted, and not on the holdout', async () => {
  await world.rerun({ cases: ['c0'] });
  await trySpec(specWith(1));
  expect((await world.decide()).testSets).toMatchObject([{ specsTried: 2, specsTriedOnHoldout: 1 }]);
});

slowTest('a notice that a rule was loosened stays with the service until its next release', async () => {
  await tryAndMiss();
  await world.saveGate([atLeast(0.7)]);
  await trySpec(specWith(1));
  expect(codesOf((await world.decide()).notices)).toContain('gates.notice.loosened');
  expect((await release()).decision.notices[0].message.code).toBe('gates.notice.loosened');
  await trySpec(specWith(2));
  expect((await world.decide()).notices).toEqual([]);
});

test('a run that was started first and retried last is confirmed like any other', async () => {
  world.answer = () => ({ error: 'too-long' });
  const first = await world.rerun();
  await tryAndMiss(specWith(1));
  await world.derive(first, 'retry-errors');
  expect(await world.decide(first.specHash)).toMatchObject({ verdict: 'pass', testSets: [{ needsConfirming: true }] });
  expect(world.provider.requests).toHaveLength(200);
});

test('a spec that met an earlier gate has not met this one', async () => {
  await world.saveGate([atLeast(0.7)]);
  await tryAndMiss();
  await world.saveGate([atLeast(0.9)]);
  expect((await trySpec(specWith(1))).runs).toHaveLength(2);
});
