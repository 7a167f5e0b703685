import { Erasure, Gates, TestSets } from '#platform';
import { judgeReply } from '#testing';
import gates from '../../i18n/en/gates.json' with { type: 'json' };
import { EXHAUSTIVE } from '../support/exhaustive.ts';
import { checkedCases, eventually, fairJudge, JUDGE_MODEL, judgedCases, SPEC, useWorld } from '../support/world.ts';
import { atLeast, casesWith, gateSteps, noWorse, numberIn, OBSERVED, specWith } from './support.ts';

const world = useWorld((settings) => ({ ...settings, judges: [JUDGE_MODEL, 'mistral-large'] }));
const { accept, failFirst, gated, release, review, trySpec } = gateSteps(world);

const BY_CRITERIA = casesWith({ criteria: 'Er riktig' }, 40);
const errorOn = (id) => (world.answer = ({ input }) => (input === id ? { error: 'too-long' } : input));
const ran = async (cases, rules, settings) => gated(cases, rules).then(() => world.rerun(settings));
const published = async () => (await world.http('get', '/services/assistant/versions/1')).body.specHash;

/** Leaves a published version, and a draft that has not been run. */
async function released(cases, rules) {
  await ran(cases, rules);
  await release();
  await world.saveDraft(specWith(1));
}

/** Starts a run that fails its first cases and then hangs, until `finish` is called. */
async function stalledRun(failures) {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  world.answer = ({ input }) => (numberIn(input) < failures ? 'feil' : finished.then(() => input));
  const run = await world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  await eventually(async () => (await world.runs.get(world.caller, run.id)).counts.failed === failures);
  return { ...run, finish };
}

let stalled;

/** What a person does on reading each remedy, with nothing but what the decision tells her. */
const FOLLOW = {
  run: () => world.rerun(),
  confirm: () => world.rerun(),
  'find-cause': () => world.rerun(),
  'run-again': async ({ count }) => {
    for (let runs = 0; runs < count; runs++) await world.rerun();
  },
  'run-baseline': async () => world.rerun({ specHash: await published() }),
  wait: ({ run }) => world.wait({ id: run }, stalled.finish()),
  'fill-in': ({ run }) => world.derive({ id: run }, 'retry-errors'),
  clarify: () => world.saveCases(casesWith({ criteria: 'Gjentar spørsmålet' }, 36)).then(() => world.rerun()),
  judge: ({ run }) => world.derive({ id: run }, 'judge-again'),
  'same-judge': ({ run }) => world.derive({ id: run }, 'judge-again', { judge: 'mistral-large' }),
  'more-cases': ({ count, cases }) => world.saveCases(checkedCases(cases + count)).then(() => world.rerun()),
  'more-shared-cases': async (advice) => {
    await FOLLOW['more-cases'](advice);
    await FOLLOW['run-baseline']();
  },
  'remove-erased': async () => {
    await world.host.get(TestSets).edit(world.caller, 'basics', { basedOn: 1 });
    await world.rerun();
    await accept();
  },
  improve: () => trySpec(specWith(2)),
  'new-draft': () => trySpec(specWith(2)),
  'change-rule': () => world.saveGate([atLeast(0.9)]),
  certainty: () => world.saveGate([atLeast(1, OBSERVED)]),
  'accept-cases': () => accept(),
  review: ({ run }) => review({ id: run }, 40, () => 'pass'),
  calibrate: ({ run }) => review({ id: run }, 60, (input) => (numberIn(input) % 2 ? 'pass' : 'fail')),
  'sharpen-cases': () => world.saveCases(checkedCases(40)).then(() => world.rerun()),
  'run-controls': () => world.host.get(Gates).runControls(world.caller, 'assistant'),
};

/** A reason, the remedy that it must come with, and how to get there. */
const SITUATIONS = [
  ['unknown-test-set', 'change-rule', () => ran(checkedCases(40), [atLeast(0.9, { testSet: 'other' })])],
  ['no-cases', 'change-rule', () => ran(checkedCases(40), [atLeast(0.9, { tag: 'absent' })])],
  ['unknown-metric', 'change-rule', () => ran(checkedCases(40), [atLeast(0.9, { metric: 'f1' })])],
  ['no-run', 'run', () => gated(checkedCases(40), [atLeast(0.9)])],
  ['no-run', 'wait', () => gated(checkedCases(60), [atLeast(0.8)]).then(async () => (stalled = await stalledRun(1)))],
  ['nothing-scored', 'judge', () => ran(BY_CRITERIA, [atLeast(0.9)], { judge: false })],
  ['inconclusive', 'more-cases', () => ran(checkedCases(20), [atLeast(0.9)])],
  ['inconclusive', 'certainty', () => ran(checkedCases(20), [atLeast(1)])],
  ['inconclusive', 'improve', () => ran(checkedCases(40), [atLeast(0.9)], failFirst(5))],
  [
    'inconclusive',
    'clarify',
    () => {
      const isVague = ({ input }) => input.includes('Er riktig') && /\bq0\b/.test(input);
      world.judge = (request) => (isVague(request) ? judgeReply(request, () => 'unsure') : fairJudge(request));
      return ran(casesWith({ criteria: 'Er riktig' }, 36), [atLeast(0.9)]);
    },
  ],
  ['inconclusive', 'fill-in', () => ran(checkedCases(36), [atLeast(0.9)], void errorOn('q0'))],
  [
    'inconclusive',
    'run',
    async () => {
      const { id } = await ran(checkedCases(36), [atLeast(0.9)], void errorOn('q0'));
      await world.http('post', `/eval-runs/${id}/expiry`).send({ reason: 'Utløpt.' }).expect(200);
    },
  ],
  [
    'inconclusive',
    'remove-erased',
    async () => {
      await gated(checkedCases(37), [atLeast(0.9)]);
      await world.host.get(Erasure).eraseCase(world.caller, 'basics', { case: 'c0', reason: 'Krav 17.' });
      await world.rerun();
    },
  ],
  [
    'inconclusive',
    'more-shared-cases',
    () => released(checkedCases(20), [atLeast(0.5), noWorse(0.05)]).then(() => world.rerun()),
  ],
  [
    'inconclusive',
    'run-baseline',
    async () => {
      await released(checkedCases(20), [atLeast(0.5), noWorse(0.05)]);
      await world.saveCases(checkedCases(300));
      await world.rerun();
    },
  ],
  [
    'no-shared-cases',
    'run-baseline',
    async () => {
      await released(checkedCases(40), [atLeast(0.5), noWorse(0.1)]);
      await world.saveCases(checkedCases(80).slice(40));
      await world.rerun();
    },
  ],
  [
    'other-judge',
    'same-judge',
    () => released(judgedCases(40), [atLeast(0.5), noWorse(0.1)]).then(() => world.rerun({ judge: 'mistral-large' })),
  ],
  ['changed', 'find-cause', () => ran(checkedCases(60), [atLeast(0.5)]).then(() => world.rerun(failFirst(12)))],
  [
    'earlier-runs',
    'run-again',
    () => ran(checkedCases(100), [atLeast(0.9)], failFirst(16)).then(() => world.rerun(failFirst(0))),
  ],
  ['earlier-runs', 'judge', () => ran(BY_CRITERIA, [atLeast(0.9)], { judge: false }).then(() => world.rerun())],
  [
    'stopped-runs',
    'wait',
    () => ran(checkedCases(100), [atLeast(0.7)]).then(async () => (stalled = await stalledRun(8))),
    'inconclusive',
  ],
  [
    'stopped-runs',
    'run-again',
    async () => {
      await ran(checkedCases(100), [atLeast(0.7)]);
      await world.runs.cancel(world.caller, (await stalledRun(8)).id);
    },
  ],
  [
    'stopped-runs',
    'new-draft',
    async () => {
      await ran(checkedCases(10), [atLeast(1, OBSERVED)]);
      await world.runs.cancel(world.caller, (await stalledRun(1)).id);
    },
  ],
  ['no-run', 'find-cause', () => ran(checkedCases(40), [atLeast(0.9)], failFirst(0, { servedModel: JUDGE_MODEL }))],
  [
    'stopped-runs',
    'new-draft',
    async () => {
      await gated(BY_CRITERIA, [atLeast(1, OBSERVED)]);
      world.answer = ({ input }) => (numberIn(input) < 10 ? input : { stall: true });
      const { id } = await world.runs.start(world.caller, 'assistant', { testSet: 'basics', judge: false });
      await eventually(async () => (await world.runs.get(world.caller, id)).counts.unscored === 10);
      await world.wait(await world.runs.cancel(world.caller, id));
      await world.rerun(failFirst(0));
    },
  ],
  [
    'unconfirmed',
    'confirm',
    async () => {
      await ran(checkedCases(40), [], failFirst(9));
      await trySpec(specWith(1), failFirst(0));
      await world.saveGate([atLeast(0.9)]);
    },
  ],
  [
    'cases-rescued',
    'accept-cases',
    async () => {
      await gated(checkedCases(10), [atLeast(0.8)]);
      await world.run(checkedCases(100), failFirst(5));
    },
  ],
  [
    'failed-cases-lost',
    'accept-cases',
    () => ran(checkedCases(41), [atLeast(0.9)], failFirst(1)).then(() => world.run(checkedCases(41).slice(1))),
  ],
  ['people', 'review', async () => review(await ran(BY_CRITERIA, [atLeast(0.9)]), 1, () => 'fail')],
  [
    'people-earlier',
    'review',
    async () => {
      await review(await ran(BY_CRITERIA, [atLeast(0.9)]), 10, () => 'fail');
      await trySpec(specWith(1));
    },
  ],
  [
    'uncalibrated',
    'calibrate',
    () => {
      world.judge = (request) =>
        judgeReply(request, (_, { input, output }) => (input === output && numberIn(input) % 2 ? 'pass' : 'fail'));
      return ran(casesWith({ criteria: 'Er riktig' }, 60), [atLeast(0.3, { requireCalibratedJudge: true })]);
    },
  ],
  ['passes-nonsense', 'sharpen-cases', () => ran(casesWith({ excludes: 'feil' }, 40), [atLeast(0.9)])],
  [
    'judge-passes-nonsense',
    'sharpen-cases',
    () => {
      world.judge = (request) => judgeReply(request);
      return ran(casesWith({ reference: 'Tre uker.' }, 40), [atLeast(0.9)]);
    },
  ],
  [
    'no-controls',
    'run-controls',
    async () => {
      world.judge = (request) => (request.input.includes('pannekaker') ? { error: 'bad-request' } : fairJudge(request));
      await ran(BY_CRITERIA, [atLeast(0.9)]);
      world.judge = fairJudge;
    },
  ],
];

async function stuckOn() {
  const decision = await world.decide();
  const { reason, remedy, remedyRun, result } =
    decision.rules.find(({ verdict }) => verdict === 'inconclusive') ?? decision;
  const [name, count] = [remedy?.code.split('.').at(-1), Number(/\d+/.exec(remedy?.message)?.[0] ?? 1)];
  return {
    verdict: decision.verdict,
    reason: reason.code.split('.').at(-1),
    name,
    count,
    run: remedyRun,
    cases: result?.n,
  };
}

const TRIED = EXHAUSTIVE
  ? SITUATIONS
  : SITUATIONS.filter((each) => each === SITUATIONS.find(([one]) => one === each[0]));

test.each(TRIED.map(([reason, name, arrange, verdict = 'pass']) => [reason, name, verdict, arrange]))(
  'on %s, following the advice to %s changes the decision, to %s',
  async (reason, name, verdict, arrange) => {
    await world.saveDraft(SPEC);
    await arrange();
    const advice = await stuckOn();
    expect(advice).toMatchObject({ verdict: 'inconclusive', reason, name });

    if (name !== 'wait') failFirst(name === 'accept-cases' ? 5 : 0);
    await FOLLOW[name](advice);
    const after = await stuckOn();
    expect(after.verdict).toBe(verdict);
    expect(after.reason).not.toBe(reason);
  },
);

test('every reason for an inconclusive rule, and every remedy, is tried', () => {
  // A withdrawal bars the whole gate, and is tried in withdrawing.test.ts.
  const ofRules = (catalogue) => Object.keys(catalogue).filter((key) => key !== 'withdrawn');
  const namesIn = (catalogue) => new Set(ofRules(catalogue).map((key) => key.replace(/_(one|other)$/, '')));
  const [reasons, remedies] = [0, 1].map((part) => SITUATIONS.map((situation) => situation[part]));
  const conclusive = ['first-version', 'is-published', 'people-fail'];
  expect([...namesIn(gates.reason)].filter((name) => !reasons.includes(name))).toEqual(conclusive);
  // That one needs the runs of an earlier release, and is tried in test/format-1.
  expect([...namesIn(gates.remedy)].filter((name) => !remedies.includes(name))).toEqual(['score-again']);
});
