import type { EvidenceAttempt } from './evidence.ts';
import type { History } from './history.ts';
import type { Measurer } from './measurer.ts';
import { byCase } from './pooling.ts';
import { restsOnJudges } from './scope.ts';

/**
 * The run before the newest passes too, and no stopped run that went badly stands between them. A reused verdict may be
 * the very one that it would confirm, so the newest run that reused none must pass as well, and the one before that.
 */
export function isConfirmed(measurer: Measurer): boolean {
  const { rule, evidence } = measurer;
  const reusing = evidence.runs.filter(({ reusesVerdicts }) => reusesVerdicts && restsOnJudges(rule));
  const reused = new Set(reusing.flatMap(({ attempts }) => attempts.filter(({ judges }) => judges.length > 0)));
  const passesAt = (history: History, age: number): boolean => measurer.passes(history.slice(age, age + 1));
  return [measurer.history, measurer.known].every((history) => {
    if (!passesAt(history, 1)) return false;
    if (reused.size === 0) return true;
    const own = fromOwnVerdicts(history, reused);
    return passesAt(own, 0) && passesAt(own, 1);
  });
}

/** Each case's tries from the newest that has none of the `reused` attempts, or else only its first. */
function fromOwnVerdicts(history: History, reused: ReadonlySet<EvidenceAttempt>): History {
  const byAge = history.map(byCase);
  const own: History = [];
  for (const index of byAge[0]?.keys() ?? []) {
    const tries = byAge.map((cases) => cases.get(index)).filter((attempts) => attempts !== undefined);
    const newest = tries.findIndex((attempts) => !attempts.some((attempt) => reused.has(attempt)));
    for (const [age, attempts] of tries.slice(newest).entries()) (own[age] ??= []).push(...attempts);
  }
  return own;
}
