import type { InTenant, Transaction } from '#database';
import { originalsAmong, type PlacedVariant } from '#rules';
import { casesIn } from './case-lists.ts';
import { inBatches } from './stored-cases.ts';

/**
 * SQL that joins the row `cases` with each row `variant` that is or was a variant of some wording of it. That is so
 * where they expect the same, and where no original of the group has expected what the variant does.
 * `OFFSET 0` leads from the case to its groups. A new test set has no statistics, and would be read whole for each case.
 */
export const JOIN_VARIANTS = `JOIN LATERAL (SELECT DISTINCT group_digest FROM cases AS wording WHERE wording.identity = cases.identity) AS groups ON true
  JOIN LATERAL (SELECT * FROM cases AS member WHERE member.group_digest = groups.group_digest OFFSET 0) AS variant
  ON cases.variant IS NULL AND variant.variant IS NOT NULL AND variant.test_set = cases.test_set
  AND coalesce((SELECT bool_or(original.identity = cases.identity) FROM cases AS original
    WHERE original.group_digest = variant.group_digest AND original.expected_digest = variant.expected_digest
      AND original.variant IS NULL), true)`;

/** Whether any version of it has had one. Most have not, and are spared the rest. */
export function hasHadVariants(transaction: Transaction, testSet: string): Promise<boolean> {
  return transaction.has('SELECT FROM cases WHERE test_set = $1 AND variant IS NOT NULL LIMIT 1', [testSet]);
}

export async function variantsIn(transaction: Transaction, versionId: string): Promise<PlacedVariant[]> {
  const [testSet = ''] = await transaction.column<string>('SELECT test_set FROM test_set_versions WHERE id = $1', [
    versionId,
  ]);
  if (!(await hasHadVariants(transaction, testSet))) return [];
  const grouped = await transaction.rows<{
    position: number;
    group: string;
    variant: string | null;
    expected: string | null;
  }>(
    `SELECT position, group_digest AS "group", variant, expected_digest AS expected FROM ${casesIn('$1')}
     WHERE group_digest IS NOT NULL ORDER BY position`,
    [versionId],
  );
  return [...originalsAmong(grouped, (each) => each)].map(([{ position, variant }, originals]) => [
    position,
    variant ?? '',
    originals.map((original) => original.position),
  ]);
}

/** The numbers of every wording that has been a variant of these. */
export async function variantsOf(inTenant: InTenant, numbers: number[]): Promise<number[]> {
  const statement = `SELECT DISTINCT variant.number::float8 FROM cases ${JOIN_VARIANTS}
    WHERE cases.number = ANY($1)`;
  return (await inBatches<{ number: number }>(inTenant, statement, numbers)).map(({ number }) => number);
}
