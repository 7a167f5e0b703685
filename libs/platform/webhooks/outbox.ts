import type { Transaction } from '#database';
import type { Message } from '#i18n';
import type { SentEvent } from './messages.ts';

/** Longer than a try may take, so only a dead instance's claim runs out. */
const CLAIM = `interval '15 seconds'`;
const TRIED_FOR = `interval '3 days'`;
const KEPT_FOR = `interval '30 days'`;

export interface Delivery {
  id: string;
  event: SentEvent;
  createdAt: Date;
  /** With this one. */
  tries: number;
}

export async function enqueue(transaction: Transaction, webhook: string, event: SentEvent): Promise<void> {
  await transaction.rows('INSERT INTO outbox (webhook, event) VALUES ($1, $2)', [webhook, event]);
}

/** Takes the one that has been due the longest. It falls due again by itself, should the taker die. */
export async function claim(transaction: Transaction, webhook: string): Promise<Delivery | undefined> {
  const [delivery] = await transaction.rows<Delivery>(
    `WITH next AS MATERIALIZED (
       SELECT id FROM outbox WHERE webhook = $1 AND due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
     UPDATE outbox SET due_at = clock_timestamp() + ${CLAIM}, tries = tries + 1 WHERE id = (SELECT id FROM next)
     RETURNING id, event, created_at AS "createdAt", tries`,
    [webhook],
  );
  return delivery;
}

/** For each webhook with events that wait. By the database's clock. */
export function nextDue(transaction: Transaction): Promise<{ webhook: string; inMs: number }[]> {
  return transaction.rows(
    `SELECT webhook, 1000 * extract(epoch FROM min(due_at) - now())::float8 AS "inMs"
     FROM outbox WHERE due_at IS NOT NULL GROUP BY webhook`,
  );
}

export async function markDelivered(transaction: Transaction, { id }: Delivery): Promise<void> {
  await transaction.rows('UPDATE outbox SET due_at = NULL, delivered_at = now() WHERE id = $1', [id]);
}

/** Says whether the event is given up. It changes nothing if another instance has taken it meanwhile. */
export async function markFailed(
  transaction: Transaction,
  { id, tries }: Delivery,
  failure: Message,
  waitMs: number,
): Promise<boolean> {
  const [isGivenUp = false] = await transaction.column<boolean>(
    `UPDATE outbox SET failure = $3, failed_at = now(),
       due_at = CASE WHEN created_at > now() - ${TRIED_FOR} THEN now() + $4 * interval '1 ms' END
     WHERE id = $1 AND tries = $2 AND due_at IS NOT NULL RETURNING due_at IS NULL`,
    [id, tries, failure, waitMs],
  );
  return isGivenUp;
}

/** For a try that a shutdown cut off. */
export async function release(transaction: Transaction, { id, tries }: Delivery): Promise<void> {
  await transaction.rows('UPDATE outbox SET due_at = now() WHERE id = $1 AND tries = $2 AND due_at IS NOT NULL', [
    id,
    tries,
  ]);
}

export async function forgetOld(transaction: Transaction): Promise<void> {
  await transaction.rows(`DELETE FROM outbox WHERE created_at < now() - ${KEPT_FOR}`);
}

interface Tally {
  waiting: number;
  givenUp: number;
  lastDeliveredAt: Date | null;
}

export async function tallyOf(
  transaction: Transaction,
  webhook: string,
): Promise<Tally & { failed?: { at: Date; reason: Message } }> {
  const tally = await transaction.one<Tally>(
    `SELECT count(due_at)::int AS waiting, max(delivered_at) AS "lastDeliveredAt",
       count(*) FILTER (WHERE due_at IS NULL AND delivered_at IS NULL)::int AS "givenUp"
     FROM outbox WHERE webhook = $1`,
    [webhook],
  );
  const [failed] = await transaction.rows<{ at: Date; reason: Message }>(
    `SELECT failed_at AS at, failure AS reason FROM outbox
     WHERE webhook = $1 AND failure IS NOT NULL AND failed_at IS NOT NULL AND delivered_at IS NULL
       AND (due_at IS NOT NULL OR failed_at > coalesce($2::timestamptz, '-infinity'))
     ORDER BY failed_at DESC LIMIT 1`,
    [webhook, tally.lastDeliveredAt],
  );
  return { ...tally, failed };
}
