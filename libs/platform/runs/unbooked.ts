import type { Transaction } from '#database';
import { addSpending, spendingRows } from '../model-policy/index.ts';
import type { RunRow } from './entities.ts';

/** For a statement that both books it and saves the runs' progress without it. */
export function takeUnbooked(runs: RunRow[]): string {
  const spent = runs.flatMap(({ service, progress: { unbooked } }) =>
    (['answers', 'judges'] as const).map((purpose) => ({ service, purpose, ledger: unbooked?.[purpose] ?? [] })),
  );
  for (const { progress } of runs) progress.unbooked = undefined;
  return spendingRows(spent);
}

/** Books what a worker that died had left, as its run is made final. */
export async function bookRest(transaction: Transaction, run: RunRow): Promise<void> {
  if (run.progress.unbooked) await transaction.rows(`WITH ${addSpending('$1')} SELECT`, [takeUnbooked([run])]);
}
