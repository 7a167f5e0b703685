import canonicalize from 'canonicalize';
import type { z } from 'zod';
import { type Case, type CaseToErase, EtterprovError, type Input } from '#contracts';
import type { Transaction } from '#database';
import type { Caller } from '../access/index.ts';
import { findVersion, shownTo } from '../test-sets/index.ts';

/** A place where a case's texts stand. One that a crashed upload left behind has no version. */
export interface Copy {
  versionId: string;
  position: number;
  testSet: string | null;
  version: number | null;
  body: Case;
}

const COPIES = `SELECT version_id AS "versionId", position, test_set AS "testSet", version, body
  FROM cases JOIN case_texts USING (version_id, position)
  LEFT JOIN test_set_versions AS versions ON versions.id = version_id`;

/** The rows that the first two parameters name, from `keysOf`. */
export const AT_COPIES = '(version_id, position) IN (SELECT * FROM unnest($1::uuid[], $2::int[]))';

export function keysOf(copies: Copy[]): [string[], number[]] {
  return [copies.map(({ versionId }) => versionId), copies.map(({ position }) => position)];
}

/** Every case of the tenant that asks what this one does, or did in another version. */
export async function findCopies(
  transaction: Transaction,
  caller: Caller,
  testSet: string,
  { case: id, version, thisWordingOnly }: z.output<typeof CaseToErase>,
): Promise<Copy[]> {
  await findVersion(transaction, testSet);
  const [named] = await transaction.rows<Copy>(
    `${COPIES} WHERE test_set = $1 AND cases.id = $2 AND ($3::int IS NULL OR version = $3)
       AND ${await shownTo(transaction, caller, testSet)} ORDER BY version DESC LIMIT 1`,
    [testSet, id, version],
  );
  if (!named) throw new EtterprovError('case-not-found', { testSet });

  const asking = await copiesAsking(transaction, [named]);
  if (thisWordingOnly) return asking;
  const namesakes = await transaction.rows<Copy>(`${COPIES} WHERE test_set = $1 AND cases.id = $2`, [testSet, id]);
  const others = await copiesAsking(
    transaction,
    namesakes.filter((each) => questionOf(each) !== questionOf(named)),
  );
  // An id may have passed from one case to another, as row numbers do. Two that stood in one version are two cases.
  const versionIds = new Set(asking.flatMap((each) => (each.testSet === testSet ? each.versionId : [])));
  const apart = new Set(others.filter(({ versionId }) => versionIds.has(versionId)).map(questionOf));
  return [...asking, ...others.filter((each) => !apart.has(questionOf(each)))];
}

/** The same words with another setup, such as another applicant's file, are another case. */
export function questionOf({ body }: Copy): string | undefined {
  return canonicalize([body.setup ?? null, inputsOf(body)]);
}

export function inputsOf({ steps }: Case): Input[] {
  return steps.map(({ input }) => input).filter((input) => input !== undefined);
}

/** Digests are salted for each test set, so the search is in the texts. */
async function copiesAsking(transaction: Transaction, cases: Copy[]): Promise<Copy[]> {
  if (cases.length === 0) return [];
  const questions = new Set(cases.map(questionOf));
  const clues = new Set(cases.map(({ body }) => longestIn(inputsOf(body))));
  const candidates = await transaction.rows<Copy>(
    `${COPIES} WHERE EXISTS (SELECT FROM unnest($1::text[]) AS clue WHERE strpos(body::text, clue) > 0)`,
    [[...clues]],
  );
  return candidates.filter((each) => questions.has(questionOf(each)));
}

/** The longest plain value, as JSON. It stands in every copy, whatever the order of its keys. */
function longestIn(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  return Object.values(value)
    .map(longestIn)
    .reduce((longest, each) => (each.length > longest.length ? each : longest), '');
}
