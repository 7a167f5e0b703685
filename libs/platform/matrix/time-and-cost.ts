import type { Cost, Price } from '#contracts';
import { type Ledger, ledgerOf, sum, summariseUsage } from '#rules';
import { type RunRow, totalUsage } from '../runs/index.ts';

/**
 * Of one attempt, from each test set's completed runs. A test set weighs by its cases, however often it was run, and
 * tokens are priced as of today, so that an old run and a new one can be compared.
 */
export function timeAndCost(
  runsByTestSet: RunRow[][],
  priceOf: (model: string) => Price | undefined,
): { answerMs: number | null; cost: Cost | null } {
  const cases = sum(runsByTestSet.map(([run]) => run?.plan.testSetCases ?? 0));
  const ledger: Ledger = [];
  let answerMs = 0;
  for (const runs of runsByTestSet) {
    // The last of a chain of derived runs holds all of its answers.
    const lasts = [...new Map(runs.map((run) => [run.originId, run])).values()];
    const answered = sum(lasts.map(answersIn));
    if (answered === 0) return { answerMs: null, cost: null };
    for (const run of lasts) {
      const weight = run.plan.testSetCases / cases / answered;
      answerMs += weight * answersIn(run) * (run.results?.meanAnswerMs ?? 0);
      for (const line of totalUsage(run).answers) {
        const { model, tokens: usage, unmetered } = line;
        const [today = line] = usage && !unmetered && priceOf(model) ? ledgerOf([{ model, usage }], priceOf) : [];
        ledger.push({ ...today, amounts: today.amounts.map((each) => ({ ...each, amount: each.amount * weight })) });
      }
    }
  }
  return { answerMs, cost: summariseUsage(ledger).cost };
}

function answersIn({ progress: { counts } }: RunRow): number {
  return counts.total - counts.errored - counts.cancelled;
}
