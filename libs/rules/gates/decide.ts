import type { CalibratedJudge, Decision, Gate, Objection, Rule, RuleDecision } from '#contracts';
import { calibrate } from '../calibration/index.ts';
import { adviceOnRuns } from './advice.ts';
import { withCalibrationDemanded } from './calibrated-judges.ts';
import { isConfirmed } from './confirming.ts';
import type { Baseline, Evidence, EvidenceRun } from './evidence.ts';
import { type RuleFinding, findingOf, inconclusive, type GateContext } from './finding.ts';
import { Measurer } from './measurer.ts';

export type Decided = Pick<Decision, 'verdict' | 'reason' | 'rules' | 'judges'>;

/**
 * A test set that does not exist has evidence with no cases. Each judge's calibration is computed again from its
 * counts, and a judge that is not listed is not calibrated. `objections` has the same indexes as the rules.
 */
export function decide(
  gate: Gate,
  baseline: Baseline,
  evidenceOf: (testSet: string) => Evidence,
  knownJudges: CalibratedJudge[],
  objections: (Objection | undefined)[] = [],
): Decided {
  const context = { environment: gate.environment, testSets: testSetsOf(gate).length };
  return decideEach(gate, baseline, knownJudges, (rule, index, judges) =>
    decideRule(new Measurer(rule, evidenceOf(rule.testSet)), context, objections[index], judges),
  );
}

export function testSetsOf({ rules }: Pick<Gate, 'rules'>): string[] {
  return [...new Set(rules.map(({ testSet }) => testSet))];
}

export function applies(rule: Rule, baseline: Baseline): boolean {
  return rule.kind !== 'no-regression' || baseline === 'exists';
}

/** Whether the rule lacks only a confirming run. */
export function isUnconfirmed({ reason }: RuleDecision): boolean {
  return reason.code === 'gates.reason.unconfirmed';
}

/** Whether the rule is met, or would be with a confirming run. */
export function isMet(decision: RuleDecision): boolean {
  return decision.verdict === 'pass' || decision.verdict === 'not-applicable' || isUnconfirmed(decision);
}

/** Decides each rule that applies with `decideOne`, and then the whole gate. */
export function decideEach(
  gate: Gate,
  baseline: Baseline,
  knownJudges: CalibratedJudge[],
  decideOne: (rule: Rule, index: number, judges: CalibratedJudge[]) => RuleDecision,
): Decided {
  const judges = knownJudges.map((judge) => ({
    ...recalibrated(judge),
    ...(judge.rubrics && { rubrics: judge.rubrics.map(recalibrated) }),
  }));
  const rules = gate.rules.map((rule, index) =>
    applies(rule, baseline) ? decideOne(rule, index, judges) : notApplicable(rule, baseline),
  );
  const reliedOn = new Set(rules.flatMap((rule) => rule.judges));
  return { ...conclude(rules, baseline), rules, judges: judges.filter(({ id }) => reliedOn.has(id)) };
}

function recalibrated<Judged extends Pick<CalibratedJudge, 'calibration'>>(judged: Judged): Judged {
  return { ...judged, calibration: calibrate(judged.calibration) };
}

export function runsRead(rule: Rule, evidence: Evidence): Pick<RuleDecision, 'runs' | 'stoppedRuns' | 'baselineRuns'> {
  const baselineRuns = rule.kind === 'no-regression' ? evidence.baselineRuns : [];
  const idsOf = (runs: EvidenceRun[], wanted: boolean): string[] =>
    runs.filter(({ stopped }) => stopped === wanted).map(({ id }) => id);
  return {
    runs: idsOf(evidence.runs, false),
    stoppedRuns: [...new Set(idsOf([...evidence.runs, ...baselineRuns], true))],
    baselineRuns: idsOf(baselineRuns, false),
  };
}

/** The confirming run is asked for last, so that none is paid for while something else stands in the way. */
function decideRule(
  measurer: Measurer,
  context: GateContext,
  objection: Objection | undefined,
  judges: CalibratedJudge[],
): RuleDecision {
  const { rule, evidence } = measurer;
  const withResults = (runs: EvidenceRun[]): EvidenceRun[] =>
    runs.filter(({ stopped, attempts }) => !stopped || attempts.length > 0);
  const read = { ...evidence, runs: withResults(evidence.runs), baselineRuns: withResults(evidence.baselineRuns) };
  const finding = withObjection(findingOf(measurer, context), objection);
  const decision = withCalibrationDemanded(
    { rule, ...finding, objection, ...runsRead(rule, read), judges: measurer.judges },
    judges,
    () => [...new Set(measurer.scope.flatMap((index) => evidence.cases[index]?.metrics ?? []))],
  );
  if (decision.verdict !== 'pass' || !evidence.needsConfirming || isConfirmed(measurer)) return decision;
  return { ...decision, ...inconclusive({ code: 'gates.reason.unconfirmed' }, adviceOnRuns(evidence.runs, 'confirm')) };
}

/** An objection can fail a rule that has results, or hold back its pass. */
function withObjection(finding: RuleFinding, objection?: Objection): RuleFinding {
  const counts =
    objection?.verdict === 'fail' ? finding.result && finding.verdict !== 'fail' : finding.verdict === 'pass';
  return objection && counts ? { ...objection, result: finding.result } : finding;
}

function conclude(rules: RuleDecision[], baseline: Baseline): Pick<Decision, 'verdict' | 'reason'> {
  const blocking = rules.filter(({ rule }) => !rule.advisory);
  const counted = (wanted: RuleDecision['verdict']): number =>
    blocking.filter(({ verdict }) => verdict === wanted).length;

  for (const verdict of ['fail', 'inconclusive'] as const) {
    const count = counted(verdict);
    if (count > 0) return { verdict, reason: { code: `gates.decision.${verdict}`, params: { count } } };
  }
  if (counted('pass') === 0) return { verdict: 'inconclusive', reason: { code: 'gates.decision.no-rules' } };
  // A service that fails every case treats everyone alike.
  if (blocking.every(({ rule, verdict }) => rule.kind === 'parity' || verdict !== 'pass'))
    return { verdict: 'inconclusive', reason: { code: 'variants.reason.only-parity' } };
  const code =
    counted('not-applicable') > 0 && baseline === 'first-version'
      ? 'gates.decision.pass-first-version'
      : 'gates.decision.pass';
  return { verdict: 'pass', reason: { code } };
}

function notApplicable(rule: Rule, baseline: Baseline): RuleDecision {
  return {
    rule,
    verdict: 'not-applicable',
    reason: { code: baseline === 'is-published' ? 'gates.reason.is-published' : 'gates.reason.first-version' },
    runs: [],
    stoppedRuns: [],
    baselineRuns: [],
    judges: [],
  };
}
