import { mean } from 'simple-statistics';
import type { MetricValues, Split } from '#contracts';
import { isPrecision } from '../scoring/index.ts';

export const PASS = 'pass';

/** It comes with the service's passages, so any case may have it. */
export const FIGURES = 'figures';

export interface CaseResults {
  split: Split;
  language?: string | null;
  tags: string[];
  /** The metrics that apply to the case, without 'pass', which always does. */
  metrics: string[];
  attempts: MetricValues[];
  /** Shared by the cases of a group. Absent for one that stands alone. */
  group?: number;
}

export type CaseValue = [metric: string, value: number | 'missing'];

/** A case's mean on each metric. A metric that none of its attempts found applicable is left out. */
export function valuesOf({ metrics, attempts }: CaseResults): CaseValue[] {
  const values: CaseValue[] = [];
  const named = metrics.includes('label')
    ? attempts.flatMap((attempt) => Object.keys(attempt).filter(isPrecision))
    : [];
  for (const metric of new Set([PASS, FIGURES, ...metrics, ...named])) {
    const results = attempts.map((attempt) => attempt[metric]);
    const scores = results.filter(isScore);
    const notApplicable = results.length > 0 && results.every((result) => result === null);
    if (!notApplicable) values.push([metric, scores.length > 0 ? mean(scores) : 'missing']);
  }
  return values;
}

function isScore(result: unknown): result is number {
  return typeof result === 'number' && result >= 0 && result <= 1;
}
