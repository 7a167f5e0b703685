import type { Metric, Metrics, Rule } from '#contracts';
import type { CaseValue } from '../gates/case-values.ts';
import type { Evidence } from '../gates/evidence.ts';
import { measure } from '../gates/measure.ts';
import { completedAmong } from '../gates/pooling.ts';
import { pooledSample } from '../gates/samples.ts';
import { classIn } from '../scoring/index.ts';
import { scopeOf } from '../gates/scope.ts';

const EVERY_CASE = { testSet: '', basis: 'interval', advisory: false } as const;

/** Each metric over the cases of several test sets, with all completed runs pooled. */
export function metricsOver(testSets: Evidence[]): Metrics {
  const names = new Set(['pass', ...testSets.flatMap(({ cases }) => cases.flatMap(({ metrics }) => metrics))]);
  return Object.fromEntries(
    // A class may be one that only holdout cases have.
    [...names]
      .filter((metric) => !classIn(metric))
      .flatMap((metric) => {
        const result = measured({ ...EVERY_CASE, kind: 'threshold', metric, min: 1 }, testSets);
        return result ? [[metric, result]] : [];
      }),
  );
}

/** The paired difference in pass rate from the baseline. Undefined if that has no runs, or had another judge. */
export function differenceOver(testSets: Evidence[]): Metric | undefined {
  return measured({ ...EVERY_CASE, kind: 'no-regression', metric: 'pass', margin: 0 }, testSets);
}

/** No case is worse than in the baseline's runs, or could be once its missing results come. */
export function isNowhereWorse(rule: Rule, evidence: Evidence): boolean {
  return sampleOf(rule, evidence)?.every(({ worst }) => worst >= 0) ?? false;
}

function sampleOf(rule: Rule, evidence: Evidence): CaseValue[] | undefined {
  const [runs, baselineRuns] = [completedAmong(evidence.runs), completedAmong(evidence.baselineRuns)];
  if (runs.length === 0) return undefined;
  return pooledSample(rule, scopeOf(rule, evidence.cases), { ...evidence, runs, baselineRuns });
}

function measured(rule: Rule, testSets: Evidence[]): Metric | undefined {
  const samples = testSets.map((evidence) => sampleOf(rule, evidence));
  if (!samples.every((sample) => sample !== undefined)) return undefined;
  const values = samples.flat();
  const missing = values.filter(({ observed }) => observed === undefined).length;
  return { ...measure(rule, values).result, missing };
}
