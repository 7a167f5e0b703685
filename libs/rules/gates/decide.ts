import type { CalibratedJudge, Decision, Gate, Rule, RuleDecision } from '#contracts';
import type { Message } from '#i18n';
import { calibrate } from '../calibration/index.ts';
import { judgesBehind, withCalibrationDemanded } from './calibrated-judges.ts';
import type { Baseline, Evidence, EvidenceRun } from './evidence.ts';
import { roundedFigures } from './figures.ts';
import { measure, remedyFor } from './measure.ts';
import { sampleOf } from './samples.ts';
import { scopeOf, whyNoScope } from './scope.ts';

type Finding = Pick<RuleDecision, 'verdict' | 'reason' | 'remedy' | 'result'>;

/**
 * A test set that does not exist has evidence with no cases. Of a judge's calibration only the counts are taken on
 * trust, and a judge that is not listed is not calibrated.
 */
export function decide(
  gate: Gate,
  baseline: Baseline,
  evidenceOf: (testSet: string) => Evidence,
  knownJudges: CalibratedJudge[],
): Pick<Decision, 'verdict' | 'reason' | 'rules' | 'judges'> {
  const judges = knownJudges.map((judge) => ({ ...judge, calibration: calibrate(judge.calibration) }));
  const rules = gate.rules.map((rule) =>
    rule.kind === 'no-regression' && baseline !== 'exists'
      ? notApplicable(rule, baseline)
      : withCalibrationDemanded(decideRule(rule, evidenceOf(rule.testSet), gate.environment), judges),
  );
  const reliedOn = new Set(rules.flatMap((rule) => rule.judges));
  return { ...conclude(rules, baseline), rules, judges: judges.filter(({ id }) => reliedOn.has(id)) };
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
  const code =
    counted('not-applicable') > 0 && baseline === 'first-version'
      ? 'gates.decision.pass-first-version'
      : 'gates.decision.pass';
  return { verdict: 'pass', reason: { code } };
}

function notApplicable(rule: Rule, why: Exclude<Baseline, 'exists'>): RuleDecision {
  return {
    rule,
    verdict: 'not-applicable',
    reason: { code: `gates.reason.${why}` },
    runs: [],
    stoppedRuns: [],
    baselineRuns: [],
    judges: [],
  };
}

function decideRule(rule: Rule, evidence: Evidence, environment: string): RuleDecision {
  const baselineRuns = rule.kind === 'no-regression' ? evidence.baselineRuns : [];
  const idsOf = (runs: EvidenceRun[], wanted: boolean): string[] =>
    runs.filter(({ stopped }) => stopped === wanted).map(({ id }) => id);
  const stoppedRuns = [...new Set(idsOf([...evidence.runs, ...baselineRuns], true))];
  return {
    rule,
    ...find(rule, evidence, environment, stoppedRuns.length > 0),
    runs: idsOf(evidence.runs, false),
    stoppedRuns,
    baselineRuns: idsOf(baselineRuns, false),
    judges: judgesBehind(rule, withoutStoppedRuns(evidence)),
  };
}

function find(rule: Rule, evidence: Evidence, environment: string, anyStopped: boolean): Finding {
  const scope = scopeOf(rule, evidence.cases);
  if (scope.length === 0) return inconclusive(whyNoScope(rule, evidence.cases), { code: 'gates.remedy.change-rule' });
  if (!evidence.runs.some(({ current, stopped }) => current && !stopped)) {
    return inconclusive({ code: 'gates.reason.no-run', params: { environment } }, { code: 'gates.remedy.run' });
  }

  const sample = sampleOf(rule, scope, withoutStoppedRuns(evidence));
  if (sample === 'other-judge')
    return inconclusive({ code: 'gates.reason.other-judge' }, { code: 'gates.remedy.same-judge' });
  if (sample === 'no-shared-cases') {
    return inconclusive(
      { code: 'gates.reason.no-shared-cases', params: { environment } },
      { code: 'gates.remedy.run-baseline' },
    );
  }

  const { verdict, result, lower, upper } = measure(rule, sample);
  if (result.estimate === null) {
    const remedy: Message =
      result.missing > 0
        ? { code: 'gates.remedy.fill-in', params: { count: result.missing } }
        : { code: 'gates.remedy.change-rule' };
    return { ...inconclusive({ code: 'gates.reason.nothing-scored' }, remedy), result };
  }
  if (verdict === 'pass' && anyStopped && !holdsWithStoppedRuns(rule, scope, evidence)) {
    return { ...inconclusive({ code: 'gates.reason.stopped-runs' }, { code: 'gates.remedy.resume' }), result };
  }
  const params = roundedFigures(
    { estimate: result.estimate, lower, upper },
    rule.kind === 'threshold' ? 'share' : 'points',
  );
  const reason: Message = { code: `gates.${rule.kind}.${rule.basis}.${verdict}`, params };
  return { verdict, reason, result, remedy: verdict === 'inconclusive' ? remedyFor(rule, sample, result) : undefined };
}

/** Each side's stopped runs are also tried alone, so that one side's cannot make up for the other's. */
function holdsWithStoppedRuns(rule: Rule, scope: number[], evidence: Evidence): boolean {
  const { runs, baselineRuns } = withoutStoppedRuns(evidence);
  const variants =
    rule.kind === 'threshold' ? [evidence] : [evidence, { ...evidence, runs }, { ...evidence, baselineRuns }];
  return variants.every((variant) => {
    const sample = sampleOf(rule, scope, variant);
    return Array.isArray(sample) && measure(rule, sample).verdict === 'pass';
  });
}

function withoutStoppedRuns(evidence: Evidence): Evidence {
  const completed = (runs: EvidenceRun[]): EvidenceRun[] => runs.filter(({ stopped }) => !stopped);
  return { ...evidence, runs: completed(evidence.runs), baselineRuns: completed(evidence.baselineRuns) };
}

function inconclusive(reason: Message, remedy: Message): Finding {
  return { verdict: 'inconclusive', reason, remedy };
}
