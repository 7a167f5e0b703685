import type { CalibratedJudge, Rule, RuleDecision } from '#contracts';
import { isJudged } from '../scoring/index.ts';
import type { Evidence, EvidenceRun } from './evidence.ts';
import { judgesIn, pool, resultOf } from './pooling.ts';
import { scopeOf } from './scope.ts';

/** The identities whose verdicts a rule is decided on, from completed runs. */
export function judgesBehind(rule: Rule, { cases, runs, baselineRuns, adoptedJudges }: Evidence): string[] {
  const { metric } = rule;
  if (metric !== 'pass' && !isJudged({ evaluator: metric })) return [];
  const scope = new Set(scopeOf(rule, cases));
  const judgesOf = (side: EvidenceRun[]): Set<string> =>
    judgesIn(
      pool(side, metric, adoptedJudges),
      (attempt) => scope.has(attempt.case) && resultOf(attempt, metric) !== undefined,
    );
  // A baseline is compared only where it has the candidate's judges, unless the candidate has none.
  const own = judgesOf(runs);
  return [...(own.size === 0 && rule.kind === 'no-regression' ? judgesOf(baselineRuns) : own)].sort();
}

/** Holds back a pass that rests on a judge that is not calibrated. Its bad scores still fail the rule. */
export function withCalibrationDemanded(decision: RuleDecision, judges: CalibratedJudge[]): RuleDecision {
  if (!decision.rule.requireCalibratedJudge || decision.verdict !== 'pass') return decision;
  const lacking = decision.judges.flatMap((id) => {
    const judge = judges.find((each) => each.id === id);
    return judge?.calibration.status === 'calibrated' ? [] : (judge?.model ?? id);
  });
  if (lacking.length === 0) return decision;
  return {
    ...decision,
    verdict: 'inconclusive',
    reason: { code: 'gates.reason.uncalibrated', params: { judges: [...new Set(lacking)].join(', ') } },
    remedy: { code: 'gates.remedy.calibrate' },
  };
}
