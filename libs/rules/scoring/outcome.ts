import type { MetricValues, Score, ScoreView } from '#contracts';
import { listsBy } from '../lists-by.ts';
import { metricsOfClasses } from './classes.ts';
import { isPause } from './evaluators.ts';

type Result = Pick<ScoreView, 'evaluator' | 'step' | 'deciding' | 'status' | 'value' | 'passed'> &
  Pick<Score, 'classes'>;

export function outcomeOf(scores: readonly Result[]): 'passed' | 'failed' | 'unscored' {
  const deciding = scores.filter(({ deciding, status }) => deciding && status !== 'not-applicable');
  if (deciding.some(({ status, passed }) => status === 'scored' && passed === false)) return 'failed';
  if (deciding.some(({ status }) => status !== 'scored')) return 'unscored';
  // Only a pass after the last pause counts, since getting past a pause proves nothing about what follows.
  const leftBehind = scores.filter((score) => isPause(score) && scores.some(({ step }) => step > score.step));
  const isProof = ({ evaluator, step, passed }: Result): boolean =>
    passed === true && evaluator !== 'contract' && leftBehind.every((pause) => step > pause.step);
  return deciding.some(isProof) ? 'passed' : 'unscored';
}

/** An attempt's value on `pass` and on each evaluator's metric, which is the mean over its steps. */
export function metricValuesOf(scores: readonly Result[]): MetricValues {
  const outcome = outcomeOf(scores);
  const metrics: MetricValues = outcome === 'unscored' ? {} : { pass: outcome === 'passed' ? 1 : 0 };
  const ofClasses = scores.flatMap((score) =>
    metricsOfClasses(score.classes).map((evaluator) => ({ ...score, evaluator })),
  );
  for (const [evaluator, own] of listsBy([...scores, ...ofClasses], (score) => score.evaluator)) {
    const values = own
      .filter(({ status }) => status !== 'not-applicable')
      .map(({ status, value }) => (status === 'scored' ? (value ?? NaN) : NaN));
    if (!values.every((value) => value >= 0 && value <= 1)) continue;
    metrics[evaluator] = values.length === 0 ? null : values.reduce((sum, value) => sum + value) / values.length;
  }
  return metrics;
}
