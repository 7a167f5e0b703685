import type { Origin, SignedTestSet } from '#contracts';
import type { Transaction } from '#database';
import { casesIn } from './case-lists.ts';

type Origins = NonNullable<SignedTestSet['origins']>;

/** The positions of a version's cases that no person wrote, by what did. */
export function caseOrigins(transaction: Transaction, versionId: string): Promise<Origins> {
  return transaction.column<Origins[number]>(
    `SELECT origin || jsonb_build_object('cases', array_agg(position ORDER BY position))
     FROM ${casesIn('$1')} WHERE origin IS NOT NULL GROUP BY origin ORDER BY min(position)`,
    [versionId],
  );
}

/** The wordings of a version that have this kind of origin, in its order. */
export function numbersFrom(transaction: Transaction, versionId: string, kind: Origin['kind']): Promise<number[]> {
  return transaction.column(
    `SELECT number::float8 FROM ${casesIn('$1')} WHERE origin->>'kind' = $2 ORDER BY position`,
    [versionId, kind],
  );
}
