import { MOST_ORIGINALS } from '#contracts';
import type { InTenant, Transaction } from '#database';
import type { Caller } from '../access/index.ts';
import { cannotPropose, proposalsShownTo } from '../proposals/index.ts';
import { casesIn, findVersion, OPEN, type StoredCase, storedCases, variantsIn } from '../test-sets/index.ts';

export interface Original extends StoredCase {
  /** The kinds that it has a variant of, or a proposal for one. */
  has: Set<string>;
}

interface Choice {
  cases?: string[];
  tag?: string;
}

/** The chosen open cases of the latest version that are not variants. A locked case is sent to no model. */
export async function originalsOf(
  inTenant: InTenant,
  caller: Caller,
  testSet: string,
  choice: Choice,
): Promise<Original[]> {
  const kinds = await inTenant((transaction) => kindsByNumber(transaction, caller, testSet, choice));
  const stored = await storedCases(inTenant, [...kinds.keys()]);
  return stored.filter(({ isOpen }) => isOpen).map((each) => ({ ...each, has: kinds.get(each.number) ?? new Set() }));
}

async function kindsByNumber(
  transaction: Transaction,
  caller: Caller,
  testSet: string,
  { cases, tag }: Choice,
): Promise<Map<number, Set<string>>> {
  const version = await findVersion(transaction, testSet);
  const chosen = await transaction.rows<{ number: number; position: number; id: string }>(
    `SELECT number::float8, position, id FROM ${casesIn('$1')}
     WHERE variant IS NULL AND NOT erased AND ${OPEN} AND coalesce(id = ANY($2), true) AND ($3::text IS NULL OR $3 = ANY(tags))
     ORDER BY position LIMIT $4`,
    [version.id, cases, tag, MOST_ORIGINALS + 1],
  );
  const byId = new Map(chosen.map(({ id }) => [id, new Set<string>()]));
  const unknown = tag ? [] : (cases ?? []).filter((id) => !byId.has(id)).slice(0, 20);
  if (unknown.length > 0)
    throw cannotPropose(
      testSet,
      unknown.map((id) => ({ code: 'variants.refusal.no-original', at: { case: id } })),
    );
  if (chosen.length === 0) throw cannotPropose(testSet, [{ code: 'variants.refusal.none' }]);
  if (chosen.length > MOST_ORIGINALS)
    throw cannotPropose(testSet, [{ code: 'variants.refusal.too-many', params: { max: MOST_ORIGINALS } }]);

  const byPosition = new Map(chosen.map(({ position, id }) => [position, byId.get(id)]));
  for (const [, kind, originals] of await variantsIn(transaction, version.id))
    for (const position of originals) byPosition.get(position)?.add(kind);
  const waiting = await transaction.rows<{ id: string; kind: string }>(
    `SELECT body->'original'->>'id' AS id, body->'case'->>'variant' AS kind FROM ${proposalsShownTo(caller)}
     WHERE test_set = $1 AND body->'original' IS NOT NULL`,
    [testSet],
  );
  for (const { id, kind } of waiting) byId.get(id)?.add(kind);
  return new Map(chosen.map(({ number, id }) => [number, byId.get(id) ?? new Set()]));
}
