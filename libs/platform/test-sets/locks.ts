import type { Case } from '#contracts';
import type { Transaction } from '#database';
import { columnsOf } from '../setup/index.ts';
import { casesIn } from './case-lists.ts';
import type { Change } from './changes.ts';
import { messagesOf, questionOf, tenantSalt } from './questions.ts';
import { JOIN_VARIANTS } from './variants.ts';

/** A holdout case locks its own question, and when it is first locked, those of its earlier wordings and variants too. */
export async function lock(transaction: Transaction, wordings: Change[], numbers: number[]): Promise<void> {
  const holdout = numbers.filter((_, index) => wordings[index]?.after?.split === 'holdout');
  if (holdout.length === 0) return;
  const newlyLocked = numbers.filter((_, index) => {
    const { before, after } = wordings[index] ?? {};
    return after?.split === 'holdout' && before?.testCase.split !== 'holdout';
  });
  await transaction.rows(
    `INSERT INTO locked_questions (number, question, test_set)
     SELECT number, question, test_set FROM cases WHERE number = ANY($1)
     UNION
     SELECT number, unnest(ARRAY(SELECT question FROM cases AS earlier WHERE earlier.identity = cases.identity)), test_set
     FROM cases WHERE number = ANY($2)
     UNION
     SELECT cases.number, variant.question, cases.test_set FROM cases ${JOIN_VARIANTS}
     WHERE cases.number = ANY($2)`,
    [holdout, newlyLocked],
  );
}

/** Hides the live answers to each step of these holdout cases. It locks no case, so a branch does it too. */
export async function lockMessages(
  transaction: Transaction,
  holdout: { number: unknown; body: Case }[],
): Promise<void> {
  if (holdout.length === 0) return;
  const salt = await tenantSalt(transaction);
  const locks = holdout.flatMap(({ number, body }) => messagesOf(salt, body).map((message) => ({ number, message })));
  await transaction.rows(
    `INSERT INTO locked_questions (number, question, test_set)
     SELECT DISTINCT number, message, (SELECT test_set FROM cases WHERE number = said.number)
     FROM unnest($1::bigint[], $2::text[]) AS said (number, message)`,
    columnsOf(locks, 'number', 'message'),
  );
}

/** Whether each is a locked question, or a step of one, in any test set. */
export async function areLocked(transaction: Transaction, cases: Case[]): Promise<boolean[]> {
  const salt = await tenantSalt(transaction);
  const digests = cases.map((testCase) => [questionOf(salt, testCase), ...messagesOf(salt, testCase)]);
  const locked = new Set(
    await transaction.column('SELECT question FROM locked_questions WHERE question = ANY($1)', [digests.flat()]),
  );
  return digests.map((own) => own.some((digest) => locked.has(digest)));
}

/** The question of an opened case is freed from its removed copies too, since nobody can ask to open those. */
export async function unlock(transaction: Transaction, versionId: string, identities: string[]): Promise<void> {
  await transaction.rows(
    'DELETE FROM locked_questions WHERE number = ANY(ARRAY(SELECT number FROM cases WHERE identity = ANY($1)))',
    [identities],
  );
  await transaction.rows(
    `WITH today AS MATERIALIZED (SELECT identity, question, test_set, split FROM ${casesIn('$1')})
     DELETE FROM locked_questions
     WHERE (question, test_set) IN (SELECT question, test_set FROM today WHERE identity = ANY($2))
       AND ((SELECT identity FROM cases WHERE number = locked_questions.number) IN (
         SELECT identity FROM today WHERE split = 'holdout')) IS NOT TRUE`,
    [versionId, identities],
  );
}
