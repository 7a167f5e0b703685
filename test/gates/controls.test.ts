import { Estimates } from '#platform';
import { judgeReply } from '#testing';
import { slowTest } from '../support/exhaustive.ts';
import { hostModule } from '../support/host-module.ts';
import { checkedCases, JUDGE_MODEL, useWorld } from '../support/world.ts';
import { atLeast, casesWith, gateSteps, noWorse, OBSERVED, specWith } from './support.ts';

const script = { invoke: () => ({ text: 'Noe helt annet', sources: ['a'], tools: [{ name: 'search' }] }) };
const world = useWorld((settings) => ({
  ...settings,
  imports: [hostModule(script)],
  judges: [JUDGE_MODEL, 'mistral-large', 'gemini-pro'],
  models: { ...settings.models, 'gemini-pro': { connection: 'first' } },
}));
const { failFirst, gated, release, trySpec } = gateSteps(world);

const isControl = ({ input }) => input.includes('pannekaker');
const controlCalls = () => world.judgeRequests.filter(isControl).length;
const passesAnything = (request) => judgeReply(request);
const BY_CRITERIA = casesWith({ criteria: 'Er riktig' }, 40);

test('cases that only forbid things pass nothing, and the decision says which they are', async () => {
  const cases = casesWith({ excludes: 'hemmelig' }, 40);
  await gated(cases.with(39, { ...cases[39], id: undefined, split: 'holdout' }), [atLeast(0.9)]);
  world.answer = () => 'Jeg liker pannekaker';
  const { specHash } = await world.rerun();
  const { body } = await world.http('get', '/services/assistant/gate/decision', { permissions: ['view'] });
  expect(body).toMatchObject({ verdict: 'inconclusive', reason: { code: 'gates.decision.passes-nonsense' } });
  expect(body.cannotTell).toEqual([
    { testSet: 'basics', cases: [...cases.slice(0, 39).map(({ id }) => id), expect.stringMatching(/^holdout-/)] },
  ]);
  await expect(world.publish({ specHash })).rejects.toMatchObject({ code: 'gate-not-passed' });
  expect((await release({ override: { reason: 'Haster.' } })).decision.controls[0].passed).toHaveLength(40);
});

test('one blocking rule that stops the unrelated answer is enough, and an advisory one is not', async () => {
  await world.saveCases(checkedCases(3), 'facts');
  const onFacts = atLeast(1, { ...OBSERVED, testSet: 'facts' });
  await gated(casesWith({ excludes: 'hemmelig' }, 40), [atLeast(0.9), { ...onFacts, advisory: true }]);
  await trySpec(specWith(0));
  expect((await world.decide()).verdict).toBe('inconclusive');
  await world.saveGate([atLeast(0.9), onFacts]);
  expect((await world.decide()).verdict).toBe('pass');
});

test('a rule on regression stops it where the published version does better', async () => {
  await gated(checkedCases(40), [atLeast(0.9)]);
  await world.rerun();
  await release();
  await world.saveGate([noWorse(0.1)]);
  await trySpec(specWith(1));
  expect((await world.decide()).verdict).toBe('pass');
});

test('a judge that passes anything passes nothing', async () => {
  await gated(BY_CRITERIA, [atLeast(0.9)]);
  world.judge = passesAnything;
  await world.rerun();
  expect(await world.decide()).toMatchObject({
    verdict: 'inconclusive',
    reason: { code: 'gates.decision.passes-nonsense' },
    cannotTell: [{ cases: { length: controlCalls() } }],
  });
});

test('a judge that passes it against references passes nothing, although other checks stop it', async () => {
  await gated(casesWith({ contains: 'q', reference: 'Tre uker.' }, 40), [atLeast(0.9)]);
  world.judge = passesAnything;
  await world.rerun();
  expect((await world.decide()).reason.code).toBe('gates.decision.judge-passes-nonsense');
});

slowTest(
  'controls take at most ten calls, once for each version and judge, and are in the estimate and in no metric',
  async () => {
    await gated(BY_CRITERIA, [atLeast(0.9)]);
    const judgeCalls = async () =>
      (await world.host.get(Estimates).ofEvaluation(world.caller, 'assistant', {})).calls.judges;
    expect(await judgeCalls()).toBe(50);
    const [run] = await Promise.all([world.rerun(), world.rerun()]);
    const once = controlCalls();
    expect(once).toBeGreaterThan(4);
    expect(once).toBeLessThanOrEqual(10);
    expect(run).toMatchObject({ counts: { total: 40, passed: 40 }, metrics: { pass: { n: 40, estimate: 1 } } });
    expect([(await world.decide()).verdict, await judgeCalls()]).toEqual(['pass', 40]);

    await trySpec(specWith(1));
    expect(controlCalls()).toBe(once);
    await world.rerun({ judge: 'mistral-large' });
    expect(controlCalls()).toBe(2 * once);
    await world.saveCases(casesWith({ criteria: 'Er riktig' }, 41));
    await world.rerun();
    expect(controlCalls()).toBe(3 * once);
    const { body } = await world.http('get', '/usage');
    expect(body.total.calls).toBe(world.provider.requests.length);
  },
);

test.each([
  [
    'a judge whose replies must be asked for again',
    true,
    (request) => (controlCalls() % 2 ? 'x' : undefined) ?? judgeReply(request),
  ],
  ['a panel', [JUDGE_MODEL, 'mistral-large', 'gemini-pro'], passesAnything],
])('%s gets no more than ten either', async (_, judge, onControl) => {
  await gated(BY_CRITERIA, [atLeast(0.9)]);
  world.judge = (request) => (isControl(request) ? onControl : passesAnything)(request);
  await world.rerun({ judge });
  expect(controlCalls()).toBeGreaterThan(0);
  expect(controlCalls()).toBeLessThanOrEqual(10);
});

test('no judge is asked where the checks stop it and there is no reference, or where no gate reads the run', async () => {
  await gated(casesWith({ contains: 'q', criteria: 'Er riktig' }, 40), [atLeast(0.9)]);
  await world.rerun();
  await world.saveCases(BY_CRITERIA, 'other');
  await world.rerun({ testSet: 'other' });
  expect([controlCalls(), (await world.decide()).verdict]).toEqual([0, 'pass']);
});

test('a gate that is saved after the run tries its controls at once, and they are paid for in the books', async () => {
  await world.run(BY_CRITERIA);
  await world.saveGate([atLeast(0.9)]);
  expect((await world.decide()).verdict).toBe('pass');
  expect((await world.http('get', '/usage')).body.total.calls).toBe(80 + controlCalls());
});

test.each([
  [{ criteria: 'Er riktig', sources: 'a' }, 'inconclusive'],
  [{ criteria: 'Er riktig', tools: { called: ['search'] } }, 'inconclusive'],
  [{ sources: 'a' }, 'pass'],
])(
  'checks of what a service does cannot speak for a judge that passes anything: %j is %s',
  async (expected, verdict) => {
    world.judge = passesAnything;
    await gated(casesWith(expected, 40), [atLeast(0.9)]);
    await world.saveDraft({ kind: 'own' });
    expect((await world.rerun()).counts.passed).toBe(40);
    expect((await world.decide()).verdict).toBe(verdict);
  },
);

test('the cases that cannot tell are those of the metric that the rule is on', async () => {
  await gated(casesWith({ contains: 'q', excludes: 'hemmelig' }, 40), [atLeast(0.9, { metric: 'excludes' })]);
  await world.rerun();
  expect((await world.decide()).cannotTell[0].cases).toHaveLength(40);
});

test('no confirming run is paid for where the controls bar a pass', async () => {
  await gated(casesWith({ excludes: 'feil' }, 40), [atLeast(0.9)]);
  await world.rerun(failFirst(20));
  expect((await trySpec(specWith(1), failFirst(0))).runs).toHaveLength(1);
  expect((await world.decide()).reason.code).toBe('gates.decision.passes-nonsense');
});
