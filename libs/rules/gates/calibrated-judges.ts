import type { CalibratedJudge, CalibrationStatus, RuleDecision } from '#contracts';
import { isAskedFor, rubricIn, rubricsIn } from '../scoring/index.ts';

/**
 * Holds back a pass that rests on a judge that is not calibrated. Its bad scores still fail the rule. `metrics` are
 * those of the rule's cases, and tell which of a judge's calibrations the pass rests on.
 */
export function withCalibrationDemanded(
  decision: RuleDecision,
  judges: CalibratedJudge[],
  metrics: () => string[] = () => [],
): RuleDecision {
  const { requireCalibratedJudge, metric } = decision.rule;
  if (!requireCalibratedJudge || decision.verdict !== 'pass') return decision;
  const read = metric === 'pass' ? metrics() : [metric];
  const lacking = decision.judges.flatMap((id) => {
    const judge = judges.find((each) => each.id === id);
    return judge ? uncalibratedIn(judge, read) : id;
  });
  if (lacking.length === 0) return decision;
  return {
    ...decision,
    verdict: 'inconclusive',
    reason: { code: 'gates.reason.uncalibrated', params: { judges: [...new Set(lacking)].join(', ') } },
    remedy: { code: 'gates.remedy.calibrate' },
    remedyRun: decision.runs.at(-1),
  };
}

/** A judge is calibrated for each rubric by itself, and once for all else. A host's own judge scores no rubric. */
function uncalibratedIn({ model, calibration, rubrics }: CalibratedJudge, metrics: string[]): string[] {
  const statuses = (rubrics ? rubricsIn(metrics) : []).map((name): [string, CalibrationStatus?] => [
    `${model} (${name})`,
    rubrics?.find(({ rubric }) => rubric === name)?.calibration.status,
  ]);
  const judgesMore = metrics.some((evaluator) => !rubricIn(evaluator) && isAskedFor({ evaluator }));
  if (judgesMore || statuses.length === 0) statuses.unshift([model, calibration.status]);
  return statuses.filter(([, status]) => status !== 'calibrated').map(([name]) => name);
}
