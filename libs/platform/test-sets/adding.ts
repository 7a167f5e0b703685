import canonicalize from 'canonicalize';
import { type Case, EtterprovError } from '#contracts';
import type { Transaction } from '#database';
import { problemsWithCase, withDefaults } from '#rules';
import type { Caller } from '../access/index.ts';
import { placesOf } from './case-lists.ts';
import type { Revision } from './changes.ts';
import { editChanges } from './editing.ts';
import { caseText } from './fragments.ts';
import type { LatestCases } from './latest-cases.ts';
import { latestVersion } from './queries.ts';

/** The latest version's cases that have one of these questions, hidden ones too. */
export async function casesAsking(transaction: Transaction, testSet: string, questions: string[]): Promise<Case[]> {
  const version = await latestVersion(transaction, testSet);
  if (!version) return [];
  const numbers = await transaction.column<number>(
    'SELECT number::float8 FROM cases WHERE question = ANY($1) AND test_set = $2 AND NOT erased',
    [questions, testSet],
  );
  const held = await placesOf(transaction, [version.id], numbers);
  return transaction.column<Case>(`SELECT ${caseText()} FROM cases WHERE number = ANY($1) AND NOT erased`, [
    held.map(({ number }) => number),
  ]);
}

/** Those of these questions that an erased case has asked, in any test set. */
export function erasedQuestions(transaction: Transaction, questions: string[]): Promise<string[]> {
  return transaction.column('SELECT question FROM cases WHERE question = ANY($1) AND erased', [questions]);
}

/** Adds cases and replaces none: an id that is taken gets a number. One that is there already is left out, so it can be repeated. */
export async function addChanges(caller: Caller, latest: LatestCases, given: Case[]): Promise<Revision> {
  const cases = given.map((testCase) => withDefaults(testCase, latest.defaults));
  const problems = cases.flatMap((each) =>
    problemsWithCase(each).map((problem) => ({ ...problem, at: { case: each.id } })),
  );
  if (problems.length > 0) throw new EtterprovError('invalid-test-set', {}, problems.slice(0, 100));

  const content = ({ id: _id, split: _split, ...rest }: Case): string | undefined => canonicalize(rest);
  const questions = cases.map((testCase) => latest.questionOf(testCase));
  const present = await latest.inTenant((transaction) => casesAsking(transaction, latest.testSet, questions));
  const known = new Set(present.map(content));
  const put = cases
    .filter((testCase) => !known.has(content(testCase)))
    .map((testCase) => ({ testCase, hasOwnId: false, saysOpen: false }));
  return editChanges(caller, latest, { basedOn: latest.version?.version ?? 0, put, remove: [], renamed: [] });
}
