import type { Metric, Metrics, Rule } from '#contracts';
import type { CaseValue } from '../gates/case-values.ts';
import type { Evidence, EvidenceRun } from '../gates/evidence.ts';
import { measure } from '../gates/measure.ts';
import { sampleOf } from '../gates/samples.ts';
import { scopeOf } from '../gates/scope.ts';

const EVERY_CASE = { testSet: '', basis: 'interval', advisory: false } as const;

/** Over the cases of several test sets, with every completed run pooled as a gate pools them. */
export function metricsOver(testSets: Evidence[]): Metrics {
  const names = new Set(['pass', ...testSets.flatMap(({ cases }) => cases.flatMap(({ metrics }) => metrics))]);
  return Object.fromEntries(
    [...names].flatMap((metric) => {
      const result = measured({ ...EVERY_CASE, kind: 'threshold', metric, min: 1 }, testSets);
      return result ? [[metric, result]] : [];
    }),
  );
}

/** In pass, case by case, from the baseline's runs. Nothing where those are missing, or another judge graded them. */
export function differenceOver(testSets: Evidence[]): Metric | undefined {
  return measured({ ...EVERY_CASE, kind: 'no-regression', metric: 'pass', margin: 0 }, testSets);
}

function measured(rule: Rule, testSets: Evidence[]): Metric | undefined {
  const completed = (runs: EvidenceRun[]): EvidenceRun[] => runs.filter(({ stopped }) => !stopped);
  const samples: CaseValue[][] = [];
  for (const evidence of testSets) {
    const [runs, baselineRuns] = [completed(evidence.runs), completed(evidence.baselineRuns)];
    const sample = sampleOf(rule, scopeOf(rule, evidence.cases), { ...evidence, runs, baselineRuns });
    if (runs.length === 0 || !Array.isArray(sample)) return undefined;
    samples.push(sample);
  }
  const values = samples.flat();
  const missing = values.filter(({ observed }) => observed === undefined).length;
  return { ...measure(rule, values).result, missing };
}
