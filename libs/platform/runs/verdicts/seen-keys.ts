import type { Transaction } from '#database';

const DIGITS = 6;

/** Some 30 rows. Reading more keys than that for each attempt costs more than looking each one up. */
const BYTES_PER_ATTEMPT = 3000;
const MOST_BYTES = 30_000_000;

/** One bit for the first digits of each key that this process has met. A bit that is set in vain only costs a look-up. */
const bits = new Uint8Array(16 ** DIGITS / 8);

const bitOf = (key: string): number => Number.parseInt(key.slice(0, DIGITS), 16);

export function markSeen(key: string): void {
  const bit = bitOf(key);
  bits[bit >> 3] = (bits[bit >> 3] ?? 0) | (1 << (bit & 7));
}

export function mayBeSeen(key: string): boolean {
  const bit = bitOf(key);
  return ((bits[bit >> 3] ?? 0) & (1 << (bit & 7))) !== 0;
}

/** Marks all the tenant's stored keys, if that pays for a run of so many attempts, and says whether it did. */
export async function markStored(transaction: Transaction, attempts: number): Promise<boolean> {
  const digits = await transaction.value<string | null>(
    `SELECT CASE WHEN pg_relation_size('verdicts') <= $1
       THEN (SELECT coalesce(string_agg(left(key::text, ${DIGITS}), ''), '') FROM verdicts) END`,
    [Math.min(attempts * BYTES_PER_ATTEMPT, MOST_BYTES)],
  );
  if (digits === null) return false;
  for (let from = 0; from < digits.length; from += DIGITS) markSeen(digits.slice(from, from + DIGITS));
  return true;
}
