import type { Cost } from '#contracts';
import { type Ledger, mergeLedgers, summariseUsage } from '#rules';
import type { RunRow, Usage } from './entities.ts';

/** What a run has spent, together with the runs that it is derived from. */
export function totalUsage({ plan, progress }: RunRow): Usage {
  const inherited = plan.derivation?.inheritedUsage;
  return {
    answers: mergeLedgers(inherited?.answers ?? [], progress.usage.answers),
    judges: mergeLedgers(inherited?.judges ?? [], progress.usage.judges),
  };
}

/** As `totalUsage`, with answers and judges together. */
export function totalLedger(run: RunRow): Ledger {
  const { answers, judges } = totalUsage(run);
  return mergeLedgers(answers, judges);
}

export function totalCost(run: RunRow): Cost | null {
  return summariseUsage(totalLedger(run)).cost;
}
