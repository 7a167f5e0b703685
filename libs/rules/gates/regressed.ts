import { caseValues } from './case-values.ts';
import type { Measurer } from './measurer.ts';

interface Regression {
  position: number;
  baseline: number;
  candidate: number;
}

/** How many cases a no-regression rule has results of on both sides, and those that fell, the furthest first. */
export function regressedCases(measurer?: Measurer): { compared: number; regressed: Regression[] } {
  if (!measurer) return { compared: 0, regressed: [] };
  const { rule, scope, baseline = [], newest } = measurer;
  const [before, after] = [caseValues(baseline, rule.metric), caseValues(newest, rule.metric)];
  const pairs = scope.flatMap((position) => {
    const [baseline, candidate] = [before.get(position)?.observed, after.get(position)?.observed];
    return baseline === undefined || candidate === undefined ? [] : { position, baseline, candidate };
  });
  const fall = ({ baseline, candidate }: Regression): number => baseline - candidate;
  return {
    compared: pairs.length,
    regressed: pairs.filter((pair) => fall(pair) > 0).sort((a, b) => fall(b) - fall(a)),
  };
}
