import type { Transaction } from '#database';
import { type Caller, may } from '../access/index.ts';
import { sha256 } from '../setup/index.ts';
import type { CaseFacts } from './case-facts.ts';
import { findVersion } from './queries.ts';

const MADE_ID = '^case-[0-9a-f]{12}';

/**
 * An SQL condition on a row of `cases`: the caller may see its texts. A case that has been moved to the holdout is
 * hidden in the versions where it was open too.
 */
export async function shownTo(transaction: Transaction, caller: Caller, testSet: string): Promise<string> {
  return may(caller, 'view-holdout') ? 'true' : shownToAll(transaction, testSet);
}

/** As `shownTo`, for one who may not see the holdout. */
export async function shownToAll(transaction: Transaction, testSet: string): Promise<string> {
  const { id } = await findVersion(transaction, testSet);
  return `(cases.split = 'open' AND (cases.version_id = '${id}' OR NOT EXISTS (
    SELECT FROM cases AS latest
    WHERE latest.version_id = '${id}' AND latest.split = 'holdout' AND latest.input_digest = cases.input_digest)))`;
}

/** An id that was made from a case's input would confirm a guess at that input, so a hidden case goes by another. */
export function hiddenId({ id, inputDigest }: Pick<CaseFacts, 'id' | 'inputDigest'>): string {
  return id.replace(new RegExp(MADE_ID), (made) => `holdout-${sha256(inputDigest + made).slice(0, 12)}`);
}

const HIDDEN_ID = `regexp_replace(id, '${MADE_ID}',
  'holdout-' || left(encode(sha256(convert_to(input_digest || substring(id FROM '${MADE_ID}'), 'UTF8')), 'hex'), 12))`;

/** An SQL condition on a row of `cases`: the caller knows it by the id in this parameter. */
export function isKnownAs(parameter: string, shown: string): string {
  return `((id = ${parameter} AND (${parameter} !~ '${MADE_ID}' OR ${shown})) OR (${parameter} LIKE 'holdout-%'
    AND ${HIDDEN_ID} = ${parameter}))`;
}

/** By the id that each is asked for under. `shown` is a condition from `shownTo`. */
export async function positionsKnownAs(
  transaction: Transaction,
  versionId: string,
  ids: string[],
  shown: string,
): Promise<Map<string, number>> {
  const rows = await transaction.rows<{ id: string; position: number }>(
    `SELECT id, position FROM cases WHERE version_id = $1 AND id = ANY($2) AND (id !~ '${MADE_ID}' OR ${shown})
     UNION ALL
     SELECT ${HIDDEN_ID}, position FROM cases WHERE version_id = $1 AND cardinality($3::text[]) > 0 AND ${HIDDEN_ID} = ANY($3)`,
    [versionId, ids, ids.filter((id) => id.startsWith('holdout-'))],
  );
  return new Map(rows.map(({ id, position }) => [id, position]));
}
