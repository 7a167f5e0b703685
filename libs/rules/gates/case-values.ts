import { type Chain, resultOf } from './pooling.ts';

/** A case's mean over its attempts, or a difference of two such means. */
export interface CaseValue {
  /** Over the results that exist. Absent where none does. */
  observed?: number;
  /** With every missing result at its worst, and at its best. */
  worst: number;
  best: number;
  missing: number;
}

export const NEVER_RUN: CaseValue = { worst: 0, best: 1, missing: 1 };

/** By case. Null where the metric applied to none of its attempts, and absent where it has no attempts. */
export function caseValues(chains: Chain[], metric: string): Map<number, CaseValue | null> {
  const sums = new Map<number, { sum: number; scored: number; missing: number }>();
  for (const attempts of chains) {
    for (const attempt of attempts) {
      const own = sums.get(attempt.case) ?? { sum: 0, scored: 0, missing: 0 };
      const result = resultOf(attempt, metric);
      if (result === undefined) own.missing++;
      else if (result !== null) {
        own.sum += result;
        own.scored++;
      }
      sums.set(attempt.case, own);
    }
  }

  const values = new Map<number, CaseValue | null>();
  for (const [index, { sum, scored, missing }] of sums) {
    const planned = scored + missing;
    const observed = scored > 0 ? sum / scored : undefined;
    values.set(
      index,
      planned > 0 ? { observed, worst: sum / planned, best: (sum + missing) / planned, missing } : null,
    );
  }
  return values;
}

export function difference(candidate: CaseValue, baseline: CaseValue): CaseValue {
  const known = candidate.observed !== undefined && baseline.observed !== undefined;
  return {
    observed: known ? (candidate.observed ?? 0) - (baseline.observed ?? 0) : undefined,
    worst: candidate.worst - baseline.best,
    best: candidate.best - baseline.worst,
    missing: candidate.missing + baseline.missing,
  };
}
