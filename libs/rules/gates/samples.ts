import type { Rule } from '#contracts';
import { isJudged } from '../scoring/index.ts';
import { type CaseValue, caseValues, difference, NEVER_RUN } from './case-values.ts';
import type { Evidence, EvidenceRun } from './evidence.ts';
import { type Chain, judgesIn, pool } from './pooling.ts';

export type Sample = CaseValue[] | 'no-shared-cases' | 'other-judge';

/** One value for each case that a rule is decided on. */
export function sampleOf(rule: Rule, scope: number[], evidence: Evidence): Sample {
  const { metric } = rule;
  const chains = pool(evidence.runs, metric, evidence.adoptedJudges);
  const values = caseValues(chains, metric);
  const valueOf = (index: number): CaseValue | null => (values.has(index) ? (values.get(index) ?? null) : NEVER_RUN);
  if (rule.kind === 'threshold') return scope.map(valueOf).filter((value) => value !== null);

  const pooled = (runs: EvidenceRun[]): Chain[] => pool(runs, metric, evidence.adoptedJudges);
  const comparable =
    metric === 'pass' || isJudged({ evaluator: metric })
      ? judgedAlike(evidence.baselineRuns, pooled, chains, scope)
      : pooled(evidence.baselineRuns);
  if (!comparable) return 'other-judge';
  const baseline = caseValues(comparable, metric);
  const differences: CaseValue[] = [];
  for (const index of scope) {
    const [after, before] = [valueOf(index), baseline.get(index)];
    if (after && before) differences.push(difference(after, before));
  }
  return differences.length > 0 ? differences : 'no-shared-cases';
}

/**
 * The baseline's chains that the candidate's judges graded, if those judges are the same on both sides. A chain goes
 * whole or not at all: without only its judged attempts, it would be left with its failures. Where no chain will do,
 * the runs in which those judges judged the baseline again stand in for it.
 */
function judgedAlike(
  runs: EvidenceRun[],
  pooled: (runs: EvidenceRun[]) => Chain[],
  candidate: Chain[],
  scope: number[],
): Chain[] | undefined {
  const inScope = new Set(scope);
  const judgesOf = (chains: Chain[]): Set<string> => judgesIn(chains, (attempt) => inScope.has(attempt.case));
  const [baseline, judges] = [pooled(runs), judgesOf(candidate)];
  if (judges.size === 0 || judgesOf(baseline).size === 0) return baseline;

  const isAlike = (chain: Chain): boolean => [...judgesOf([chain])].every((id) => judges.has(id));
  const hasAll = (chains: Chain[]): boolean => judgesOf(chains).size === judges.size;
  const alike = baseline.filter(isAlike);
  if (hasAll(alike)) return alike;
  const judgedAgain = pooled(runs.filter(({ attempts }) => isAlike(attempts) && judgesOf([attempts]).size > 0));
  return hasAll(judgedAgain) ? judgedAgain : undefined;
}
