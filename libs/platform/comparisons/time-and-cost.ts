import type { ComparisonView } from '#contracts';
import { summariseUsage } from '#rules';
import { type RunRow, totalCost, totalUsage } from '../runs/index.ts';

export function changeInTime(before: RunRow, after: RunRow): ComparisonView['answerMs'] {
  const [baseline, candidate] = [before.results?.meanAnswerMs ?? 0, after.results?.meanAnswerMs ?? 0];
  return { baseline, candidate, change: candidate - baseline };
}

/** The change is for one attempt, since the runs may differ in size. Reused verdicts cost nothing, so judges are then left out. */
export function changeInCost(before: RunRow, after: RunRow): ComparisonView['cost'] {
  const [baseline, candidate] = [totalCost(before), totalCost(after)];
  // A run that carried answers over did not pay for them.
  const isCarried = before.carriedOrigin ?? after.carriedOrigin;
  if (
    isCarried ||
    !baseline ||
    !candidate ||
    baseline.partial ||
    candidate.partial ||
    baseline.currency !== candidate.currency
  ) {
    return { baseline, candidate, changePerAttempt: null };
  }
  const hasReuse = [before, after].some(({ progress }) => progress.judging.reused);
  const perAttempt = (run: RunRow, all: number): number =>
    (hasReuse ? (summariseUsage(totalUsage(run).answers).cost?.amount ?? 0) : all) / run.progress.counts.total;
  const amount = perAttempt(after, candidate.amount) - perAttempt(before, baseline.amount);
  return {
    baseline,
    candidate,
    changePerAttempt: { ...candidate, amount, estimated: baseline.estimated || candidate.estimated },
  };
}
