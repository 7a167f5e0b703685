import type { Case } from '#contracts';
import type { Database, Transaction } from '#database';
import { drawOrder } from '#rules';
import { PART_BYTES, whileRead } from '../../setup/index.ts';
import { casesAt } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import { answerErased } from '../fragments.ts';
import type { Slot } from '../stored-attempts.ts';

const CASES_PER_PAGE = 500;

export interface OpenSlot extends Slot {
  /** Absent once it has been erased, or the answer that this run would build on has. */
  testCase?: Case;
  /** The run in which the service was already called for it. */
  invokedIn?: string;
  /** It got no answer or no verdict in the run that this one is derived from. */
  hasFailedBefore?: boolean;
}

/** The attempts that a run has yet to make, a page of cases at a time. `drawn` is an order other than the test set's. */
export async function* openSlots(
  database: Database,
  tenant: string,
  run: RunRow,
  drawn?: number[],
): AsyncGenerator<OpenSlot[], void> {
  const order = drawn ?? run.positions ?? drawOrder(run.plan.testSetCases);
  const isFresh = run.state === 'queued' && !run.derivedFrom && !run.carriedOrigin;
  for (let from = 0; from < order.length;) {
    const next = order.slice(from, from + CASES_PER_PAGE);
    const { positions, cases, begun } = await database.inTenant(tenant, async (transaction) => {
      const wanted = new Set(await withoutErasedAnswers(transaction, run, next));
      const cases = await casesAt(transaction, run.versionId, [...wanted], 'true', PART_BYTES);
      const positions = whileRead(next, (position) => !wanted.has(position) || cases.has(position));
      return { positions, cases, begun: isFresh ? undefined : await begunSlots(transaction, run, positions) };
    });
    from += positions.length;
    yield positions.flatMap((position) => {
      const testCase = cases.get(position);
      const slots = Array.from({ length: run.repetitions }, (_, index) => {
        const repetition = index + 1;
        return { position, repetition, testCase, ...begun?.get(`${position}-${repetition}`) };
      });
      return slots.filter(({ done }) => !done);
    });
  }
}

async function withoutErasedAnswers(transaction: Transaction, run: RunRow, positions: number[]): Promise<number[]> {
  if (!run.derivedFrom && !run.carriedOrigin) return positions;
  return transaction.column(
    `SELECT position FROM unnest($2::int[]) WITH ORDINALITY AS slot (position, place)
     WHERE NOT ${answerErased('$1', 'slot.position')} ORDER BY place`,
    [run.originId, positions],
  );
}

async function begunSlots(
  transaction: Transaction,
  run: RunRow,
  positions: number[],
): Promise<Map<string, Omit<OpenSlot, keyof Slot> & { done: boolean }>> {
  // A slot can have several rows. The map keeps that of the highest rank.
  const rows = await transaction.rows<Slot & { done: boolean; invokedIn: string | null; hasFailedBefore: boolean }>(
    `SELECT 1 AS rank, position, repetition, false AS done, invoked_in AS "invokedIn",
       outcome = 'errored' OR result->'cause' IS NOT NULL AS "hasFailedBefore" FROM attempts WHERE run_id = $2 AND position = ANY($3)
     UNION ALL SELECT 2, position, repetition, false, run_id, false FROM answers WHERE run_id = $1 AND position = ANY($3)
     UNION ALL SELECT 3, position, repetition, true, NULL, false FROM attempts WHERE run_id = $1 AND position = ANY($3)
     ORDER BY rank`,
    [run.id, run.derivedFrom, positions],
  );
  return new Map(
    rows.map(({ position, repetition, done, invokedIn, hasFailedBefore }) => [
      `${position}-${repetition}`,
      { done, invokedIn: invokedIn ?? undefined, hasFailedBefore },
    ]),
  );
}
