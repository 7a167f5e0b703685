import type { ComparisonView } from '#contracts';
import { type RunRow, totalCost } from '../runs/index.ts';

export function changeInTime(before: RunRow, after: RunRow): ComparisonView['answerMs'] {
  const [baseline, candidate] = [before.results?.meanAnswerMs ?? 0, after.results?.meanAnswerMs ?? 0];
  return { baseline, candidate, change: candidate - baseline };
}

/** The change is for one attempt, since the runs may differ in size. */
export function changeInCost(before: RunRow, after: RunRow): ComparisonView['cost'] {
  const [baseline, candidate] = [totalCost(before), totalCost(after)];
  if (!baseline || !candidate || baseline.partial || candidate.partial || baseline.currency !== candidate.currency) {
    return { baseline, candidate, changePerAttempt: null };
  }
  const amount = candidate.amount / after.progress.counts.total - baseline.amount / before.progress.counts.total;
  return {
    baseline,
    candidate,
    changePerAttempt: { ...candidate, amount, estimated: baseline.estimated || candidate.estimated },
  };
}
