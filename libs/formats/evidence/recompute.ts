import { isDeepStrictEqual } from 'node:util';
import type { CalibratedJudge, Calibration, MetricValues, SignedCore, SignedResult, SignedRun } from '#contracts';
import type { Message, MessageCode } from '#i18n';
import {
  decide,
  decideByMethod1,
  type Evidence,
  type EvidenceRun,
  metricValuesOf,
  outcomeOf,
  withObstacle,
  withVariants,
} from '#rules';
import { digestOf } from './digests.ts';

/** Engines differ in the last digits of a logarithm. */
const TOLERANCE = 1e-9;

export function problemAt(path: string, code: MessageCode): Message {
  return { code, at: { path } };
}

/** Finds the claims in the core that do not follow from its own data. A signature cannot reveal those. */
export function contradictionsIn(core: SignedCore, method: number): Message[] {
  const { spec, release, decision } = core;
  const broken = brokenReferences(core);
  if (broken.length > 0) return broken;
  const ofOtherSpec = core.runs.findIndex(({ role, specHash }) => role === 'candidate' && specHash !== spec.hash);
  const isPermitted = decision?.verdict === 'pass' || release.override !== null || release.recorded;
  return [
    ...unless(digestOf(spec.hashed) === spec.hash, 'core.spec.hash', 'evidence.problem.spec-hash'),
    ...unless(!decision || decision.specHash === spec.hash, 'core.decision.specHash', 'evidence.problem.other-spec'),
    ...unless(ofOtherSpec < 0, `core.runs[${ofOtherSpec}].specHash`, 'evidence.problem.other-spec'),
    ...core.runs.flatMap(({ results }, run) =>
      results.flatMap((result, index) =>
        unless(followsFromScores(result), `core.runs[${run}].results[${index}]`, 'evidence.problem.not-from-scores'),
      ),
    ),
    ...wrongInDecision(core, method),
    ...unless(isPermitted, 'core.release.override', 'evidence.problem.not-permitted'),
  ];
}

export function followsFromScores({ outcome, metrics, scores }: SignedResult): boolean {
  const fromScores = outcomeOf(scores);
  const isOutcome = fromScores === 'unscored' ? outcome !== 'passed' && outcome !== 'failed' : outcome === fromScores;
  return isOutcome && areClose(metrics, metricValuesOf(scores));
}

function brokenReferences({ testSets, runs }: SignedCore): Message[] {
  const broken = (list: string, row: number): Message[] =>
    unless(row < 0, `${list}[${row}]`, 'evidence.problem.broken-reference');
  return [
    ...testSets.flatMap(({ kinds, cases }, index) =>
      broken(
        `core.testSets[${index}].cases`,
        cases.findIndex(([kind]) => kind >= kinds.length),
      ),
    ),
    ...testSets.flatMap(({ variants = [], cases }, index) =>
      broken(
        `core.testSets[${index}].variants`,
        variants.findIndex(([variant, , originals]) => [variant, ...originals].some((each) => each >= cases.length)),
      ),
    ),
    ...runs.flatMap(({ testSet, results, attempts }, index) => {
      const cases = testSets.find(({ name }) => name === testSet)?.cases.length ?? 0;
      const row = attempts.findIndex(([testCase, , , result]) => testCase >= cases || result >= results.length);
      return broken(`core.runs[${index}].attempts`, row);
    }),
  ];
}

function wrongInDecision(core: SignedCore, method: number): Message[] {
  const { gate, decision } = core;
  const code = 'evidence.problem.not-from-scores';
  if (!gate || !decision) return unless(!gate && !decision, 'core.decision', code);

  const evidence = new Map(core.testSets.map(({ name }) => [name, gateEvidence(core, name)]));
  const evidenceOf = (testSet: string): Evidence => evidence.get(testSet) ?? gateEvidence(core, testSet);
  const objections = decision.rules.map(({ objection }) => objection);
  const again = withObstacle(
    method === 1
      ? decideByMethod1(gate, gate.baseline, evidenceOf, decision.judges)
      : decide(gate, gate.baseline, evidenceOf, decision.judges, objections),
    gate.obstacle,
  );
  // Reasons are left out: they are wording, which may be improved.
  const wrongRules = again.rules.flatMap((expected, index) => {
    const stated = decision.rules[index];
    const place = `core.decision.rules[${index}]`;
    if (!stated) return problemAt(place, code);
    return [
      ...(['rule', 'verdict', 'runs', 'stoppedRuns', 'baselineRuns', 'judges'] as const).flatMap((member) =>
        unless(isDeepStrictEqual(stated[member], expected[member]), `${place}.${member}`, code),
      ),
      ...unless(areClose(stated.result, expected.result), `${place}.result`, code),
    ];
  });
  return [
    ...wrongRules,
    ...decision.judges.flatMap((judge, index) => {
      const expected = calibrationsOf(again.judges.find(({ id }) => id === judge.id));
      const agrees = calibrationsOf(judge).every(
        ({ status, kappa }, each) => status === expected[each]?.status && areClose(kappa, expected[each].kappa),
      );
      return unless(agrees, `core.decision.judges[${index}].calibration`, code);
    }),
    ...unless(decision.rules.length <= again.rules.length, 'core.decision.rules', code),
    ...unless(decision.verdict === again.verdict, 'core.decision.verdict', code),
  ];
}

function calibrationsOf(judge: CalibratedJudge | undefined): Calibration[] {
  return judge ? [judge, ...(judge.rubrics ?? [])].map(({ calibration }) => calibration) : [];
}

/** What the gate read of a test set, from the file alone. */
export function gateEvidence({ testSets, runs, decision }: SignedCore, name: string): Evidence {
  const {
    kinds = [],
    cases = [],
    groups = [],
    variants = [],
    adoptedJudges,
  } = testSets.find((each) => each.name === name) ?? {};
  const runsAs = (role: SignedRun['role']): EvidenceRun[] =>
    runs
      .filter((run) => run.testSet === name && run.role === role)
      .map((run) => ({
        ...run,
        attempts: run.attempts.map(([testCase, , repetition, result]) => {
          const { outcome, answer = null, judges = [], metrics = {} } = run.results[result] ?? {};
          return { case: testCase, repetition, answer, errored: outcome === 'errored', judges, metrics };
        }),
      }));
  return {
    cases: withVariants(
      cases.flatMap(([kind]) => kinds[kind] ?? []),
      variants,
    ),
    groups,
    needsConfirming: decision?.testSets?.find(({ testSet }) => testSet === name)?.needsConfirming,
    runs: runsAs('candidate'),
    baselineRuns: runsAs('baseline'),
    adoptedJudges: new Set(adoptedJudges),
  };
}

function areClose(stated: MetricValues = {}, computed: MetricValues = {}): boolean {
  const expected = new Map(Object.entries(computed));
  return (
    Object.keys(stated).length === expected.size &&
    Object.entries(stated).every(([name, value]) => {
      const other = expected.get(name);
      return value === null || typeof other !== 'number' ? value === other : Math.abs(value - other) <= TOLERANCE;
    })
  );
}

function unless(holds: boolean, path: string, code: MessageCode): Message[] {
  return holds ? [] : [problemAt(path, code)];
}
