import type { Transaction } from '#database';

export async function eraseProposals(transaction: Transaction, seqs: number[]): Promise<void> {
  await transaction.rows('DELETE FROM proposals WHERE seq = ANY($1)', [seqs]);
}

/** Those that ask one of these questions, have asked it, or were made from a case that does. */
export async function eraseProposalsAsking(transaction: Transaction, questions: string[]): Promise<void> {
  await transaction.rows('DELETE FROM proposals WHERE question = ANY($1) OR ties && $1', [questions]);
}

/** One that a person has rewritten and not rejected is their work, and goes only if a search finds something in it. */
export async function eraseProposalsFrom(transaction: Transaction, liveAnswers: string[]): Promise<void> {
  await transaction.rows(
    `DELETE FROM proposals WHERE live_answer = ANY($1) AND (revision = 0 OR decision = 'rejected')`,
    [liveAnswers],
  );
}
