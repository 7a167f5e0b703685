import type { Case } from '#contracts';
import type { Transaction } from '#database';
import { type Counterparts, listsBy } from '#rules';
import { caseFacts, type CaseFacts } from './case-facts.ts';
import { caseList, heldBy } from './case-lists.ts';
import type { TestSetVersionRow } from './entities.ts';
import { LatestCases } from './latest-cases.ts';

/** From a position in one version to the same case in another, however it is worded. Across test sets, ids must match. */
export async function counterparts(transaction: Transaction, fromId: string, toId: string): Promise<Counterparts> {
  if (fromId === toId) return (position) => ({ position, sameInput: true, sameDigest: true });
  const [from, to] = [await caseList(transaction, fromId), await caseList(transaction, toId)];
  const [inFrom, inTo] = [new Set(from), new Map(to.map((number, position) => [number, position]))];
  const gone = await wordings(
    transaction,
    from.filter((number) => !inTo.has(number)),
  );
  const come = await wordings(
    transaction,
    to.filter((number) => !inFrom.has(number)),
  );
  const isOneSet = new Set([...gone.values(), ...come.values()].map(({ testSet }) => testSet)).size < 2;
  const successors = matched([...gone.values()], [...come.values()], isOneSet ? SAME_CASE : [({ id }) => id]);
  return (position) => {
    const number = from[position] ?? 0;
    const shared = inTo.get(number);
    if (shared !== undefined) return { position: shared, sameInput: true, sameDigest: true };
    const one = gone.get(number);
    const other = successors.get(number);
    if (!one || !other) return undefined;
    const [sameInput, sameDigest] = [one.inputDigest === other.inputDigest, one.digest === other.digest];
    return { position: inTo.get(other.number) ?? 0, sameInput, sameDigest };
  };
}

/** From the index of a case that comes from elsewhere to the one in the version that asks and expects the same. */
export async function counterpartsOfCases(
  transaction: Transaction,
  cases: (Case | undefined)[],
  { id, testSet }: TestSetVersionRow,
): Promise<Counterparts> {
  const latest = await LatestCases.read((work) => work(transaction), testSet);
  const stored = (await caseFacts(transaction, id)).filter(({ erased }) => !erased);
  const free = listsBy(stored.toReversed(), ({ digest }) => digest);
  const positions = cases.map((each) => each && free.get(latest.caseDigestOf(each))?.pop()?.position);
  return (index) => {
    const position = positions[index];
    return position === undefined ? undefined : { position, sameInput: true, sameDigest: true };
  };
}

/** A case that is stored anew with the same content keeps its results, whichever case it was paired with. */
const SAME_CASE: ((wording: Wording) => string)[] = [
  ({ identity, digest }) => identity + digest,
  ({ digest }) => digest,
  ({ identity }) => identity,
];

/** From a number to its one match, by the first key that gives it any. */
function matched(ones: Wording[], others: Wording[], keys: typeof SAME_CASE): Map<number, Wording> {
  const matches = new Map<number, Wording>();
  const free = new Set(others);
  for (const keyOf of keys) {
    const byKey = listsBy(free, keyOf);
    for (const one of ones) {
      const other = matches.has(one.number) ? undefined : byKey.get(keyOf(one))?.pop();
      if (other && free.delete(other)) matches.set(one.number, other);
    }
  }
  return matches;
}

/** By identity: where these cases stand in a version, and their digests there. */
export async function positionsOfCases(
  transaction: Transaction,
  versionId: string,
  cases: { identity: string }[],
): Promise<Map<string, Pick<CaseFacts, 'position' | 'digest'>>> {
  if (cases.length === 0) return new Map();
  const rows = await transaction.rows<Pick<Wording, 'number' | 'identity' | 'digest'>>(
    'SELECT number::float8, identity, digest FROM cases WHERE identity = ANY($1)',
    [[...new Set(cases.map(({ identity }) => identity))]],
  );
  return new Map((await heldBy(transaction, versionId, rows)).map((held) => [held.identity, held]));
}

type Wording = Pick<CaseFacts, 'id' | 'digest' | 'inputDigest'> & { number: number; identity: string; testSet: string };

async function wordings(transaction: Transaction, numbers: number[]): Promise<Map<number, Wording>> {
  const rows = await transaction.rows<Wording>(
    `SELECT number::float8, identity, id, test_set AS "testSet", digest, input_digest AS "inputDigest"
     FROM cases WHERE number = ANY($1)`,
    [numbers],
  );
  return new Map(rows.map((row) => [row.number, row]));
}

/** How many of the cases in the earlier versions are gone from the later one, and how many are there in another form. */
export function casesLost(
  transaction: Transaction,
  earlierIds: string[],
  laterId: string,
): Promise<{ removed: number; changed: number }> {
  const columns =
    'identity, digest, group_digest, variant, split, language, (SELECT array_agg(tag ORDER BY tag) FROM unnest(tags) AS tag)';
  return transaction.one(
    `WITH later AS MATERIALIZED (SELECT unnest(numbers) AS number FROM case_lists WHERE version_id = $2),
     gone AS MATERIALIZED (
       SELECT * FROM cases WHERE number = ANY(ARRAY(
         SELECT unnest(numbers) FROM case_lists WHERE version_id = ANY($1) EXCEPT SELECT number FROM later))
     ), successors AS MATERIALIZED (
       SELECT * FROM cases WHERE number = ANY(ARRAY(
         SELECT number FROM cases WHERE identity = ANY(ARRAY(SELECT identity FROM gone)) INTERSECT SELECT number FROM later))
     ), lost AS (SELECT ${columns} FROM gone EXCEPT SELECT ${columns} FROM successors),
     removed AS (SELECT identity FROM gone EXCEPT SELECT identity FROM successors)
     SELECT removed, lost - removed AS changed
     FROM (SELECT count(*)::int AS removed FROM removed) AS r, (SELECT count(DISTINCT identity)::int AS lost FROM lost) AS l`,
    [earlierIds, laterId],
  );
}
