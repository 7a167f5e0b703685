import type { Transaction } from '#database';
import { recallOf } from '#rules';
import { type Caller, may } from '../access/index.ts';
import { sha256 } from '../setup/index.ts';
import type { CaseFacts, CaseKind } from './case-facts.ts';
import { caseAt, casesIn, heldBy } from './case-lists.ts';

const MADE_ID = '^case-[0-9a-f]{12}';

/** An SQL condition on a row of `cases`: it asks nothing that a locked case asks, or has asked in another wording. */
export const OPEN = `(cases.split = 'open' AND NOT EXISTS (
  SELECT FROM locked_questions AS locked WHERE locked.question = cases.question AND locked.test_set = cases.test_set))`;

/** An SQL condition on a row of `cases`: the caller may see its texts. */
export function shownTo(caller: Caller): string {
  return may(caller, 'view-holdout') ? 'true' : OPEN;
}

type Wording = Omit<CaseFacts, keyof CaseKind> & { number: number; identity: string; erased: boolean; shown: boolean };

/** Which cases stand at these positions of a version, and whether the caller may see their texts. */
export function wordingsAt(
  transaction: Transaction,
  caller: Caller,
  versionId: string,
  positions: number[],
): Promise<Wording[]> {
  return transaction.rows(
    `SELECT position, number::float8, identity, id, digest, input_digest AS "inputDigest", erased, ${shownTo(caller)} AS shown
     FROM unnest($2::int[]) AS given (position), ${caseAt('$1', 'given.position')}`,
    [versionId, positions],
  );
}

/** The tags and languages of a version's open cases. One that only locked cases have says something of them. */
export function openValues(
  transaction: Transaction,
  versionId: string,
): Promise<{ tag: string[]; language: (string | null)[] }> {
  return transaction.one(
    `WITH kinds AS (SELECT DISTINCT tags, language FROM ${casesIn('$1')} WHERE ${OPEN})
     SELECT ARRAY(SELECT DISTINCT unnest(tags) FROM kinds) AS tag, ARRAY(SELECT DISTINCT language FROM kinds) AS language`,
    [versionId],
  );
}

/** The metrics of a version's cases that are open today. */
export function openMetrics(transaction: Transaction, versionId: string): Promise<string[]> {
  return transaction.column(`SELECT DISTINCT unnest(metrics) FROM ${casesIn('$1')} WHERE ${OPEN}`, [versionId]);
}

/** An id that was made from a case's input would confirm a guess at that input, so a hidden case goes by another. */
export function hiddenId({ id, inputDigest }: Pick<CaseFacts, 'id' | 'inputDigest'>): string {
  return id.replace(new RegExp(MADE_ID), (made) => `holdout-${sha256(inputDigest + made).slice(0, 12)}`);
}

const HIDDEN_ID = `regexp_replace(id, '${MADE_ID}',
  'holdout-' || left(encode(sha256(convert_to(input_digest || substring(id FROM '${MADE_ID}'), 'UTF8')), 'hex'), 12))`;

/** By the id that the caller asks for each under. */
export async function positionsKnownAs(
  transaction: Transaction,
  caller: Caller,
  { testSet, versionId }: { testSet: string; versionId: string },
  ids: string[],
): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const rows = await transaction.rows<{ id: string; number: number }>(
    `SELECT id, number::float8 FROM cases WHERE test_set = $1 AND id = ANY($2) AND (id !~ '${MADE_ID}' OR ${shownTo(caller)})
     UNION ALL
     SELECT ${HIDDEN_ID}, number FROM cases WHERE test_set = $1 AND cardinality($3::text[]) > 0 AND ${HIDDEN_ID} = ANY($3)`,
    [testSet, ids, ids.filter((id) => id.startsWith('holdout-'))],
  );
  return new Map((await heldBy(transaction, versionId, rows)).map(({ id, position }) => [id, position]));
}

/** An SQL query for the test set (`name`) and `class` of each class that the caller may see, also of erased cases. */
export function classNames(caller: Caller): string {
  return `SELECT DISTINCT test_set AS name, substr(metric, ${recallOf('').length + 1}) AS class
    FROM cases, unnest(metrics) AS metric WHERE starts_with(metric, '${recallOf('')}') AND ${shownTo(caller)}`;
}
