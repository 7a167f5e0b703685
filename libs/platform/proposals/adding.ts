import type { Case, Origin } from '#contracts';
import type { Transaction } from '#database';
import { problemsWithCase, sentBy, sentKey } from '#rules';
import { columnsOf } from '../setup/index.ts';
import { casesAsking, erasedQuestions, questionOf, tenantSalt } from '../test-sets/index.ts';
import type { ProposalBody } from './queries.ts';

export interface NewProposal extends Omit<ProposalBody, 'case'> {
  /** Its id is a suggestion, which gets a number if it is taken. */
  case: Case;
  origin: Origin;
  /** Also true of any case that could not be saved as it is, such as one that expects nothing. */
  needsEdit?: boolean;
}

/**
 * Puts cases in a test set's waiting list, and gives how many. It leaves out a copy of a case or a proposal, and what
 * repeats an erased case or is made from one. A proposal is hidden and erased with its `original`.
 */
export async function addProposals(transaction: Transaction, testSet: string, given: NewProposal[]): Promise<number> {
  const salt = await tenantSalt(transaction);
  const tied = given.map((proposal) => ({
    proposal,
    ties: [proposal.case, proposal.original ?? []].flat().map((testCase) => questionOf(salt, testCase)),
  }));
  const questions = tied.flatMap(({ ties }) => ties);
  const erased = new Set(await erasedQuestions(transaction, questions));
  const waiting = await transaction.column<ProposalBody>(
    'SELECT body FROM proposals WHERE question = ANY($1) AND test_set = $2',
    [questions, testSet],
  );
  const known = [...(await casesAsking(transaction, testSet, questions)), ...waiting.map((body) => body.case)];
  const asked = new Set(known.flatMap((testCase) => [sentKey(testCase), exactKey(testCase)]));

  const added = tied.flatMap(({ proposal, ties }) => {
    const { case: testCase, origin, passage, original, liveAnswer, needsEdit } = proposal;
    // A variant may differ from its original in letter case alone.
    if (asked.has(original ? exactKey(testCase) : sentKey(testCase)) || ties.some((tie) => erased.has(tie))) return [];
    asked.add(sentKey(testCase)).add(exactKey(testCase));
    const body: ProposalBody = { case: { ...testCase, origin }, passage, original, liveAnswer };
    const isUnfinished = needsEdit || problemsWithCase(testCase).length > 0;
    return { ties: ties.join(), split: testCase.split, isUnfinished, body, key: liveAnswer?.key };
  });
  await transaction.rows(
    `INSERT INTO proposals (test_set, question, ties, split, needs_edit, body, live_answer)
     SELECT $1, split_part(ties, ',', 1), string_to_array(ties, ','), split, needs_edit, body, live_answer
     FROM unnest($2::text[], $3::text[], $4::boolean[], $5::json[], $6::uuid[]) AS added (ties, split, needs_edit, body, live_answer)`,
    [testSet, ...columnsOf(added, 'ties', 'split', 'isUnfinished', 'body', 'key')],
  );
  return added.length;
}

function exactKey(testCase: Case): string {
  return `exact ${JSON.stringify(sentBy(testCase))}`;
}
