import type { Rule } from '#contracts';
import { drawsOf, type Groups } from '../groups.ts';
import { comparableBaseline } from './baseline.ts';
import { type CaseValue, type CaseValues, caseValues, difference, meanOf, NEVER_RUN } from './case-values.ts';
import type { Evidence } from './evidence.ts';
import { pool } from './pooling.ts';

/** One value for each independent draw among the cases. With a baseline, it is the difference where both have one. */
export function sampleOf(scope: number[], groups: Groups, own: CaseValues, baseline?: CaseValues): CaseValue[] {
  const [indexes, values]: [number[], CaseValue[]] = [[], []];
  for (const index of scope) {
    const [after, before] = [own.has(index) ? own.get(index) : NEVER_RUN, baseline?.get(index)];
    if (!after || (baseline && !before)) continue;
    indexes.push(index);
    values.push(before ? difference(after, before) : after);
  }
  if (groups.length === 0) return values;
  return drawsOf([...values.entries()], groups, ([at]) => indexes[at] ?? -1).map((draw) =>
    meanOf(draw.map(([, value]) => value)),
  );
}

/** The sample with each side's runs pooled. Undefined if the sides share no case, or had different judges. */
export function pooledSample(rule: Rule, scope: number[], evidence: Evidence): CaseValue[] | undefined {
  const { metric } = rule;
  const chains = pool(evidence.runs, metric, evidence.adoptedJudges);
  if (rule.kind === 'threshold') return sampleOf(scope, evidence.groups, caseValues(chains, metric));
  if (rule.kind === 'parity') return undefined;
  const baseline = comparableBaseline(evidence.baselineRuns, { metric, scope, evidence, candidate: chains });
  const sample = baseline && sampleOf(scope, evidence.groups, caseValues(chains, metric), caseValues(baseline, metric));
  return sample?.length ? sample : undefined;
}
