import type { Transaction } from '#database';

export async function eraseProposals(transaction: Transaction, seqs: number[]): Promise<void> {
  await transaction.rows('DELETE FROM proposals WHERE seq = ANY($1)', [seqs]);
}

/** Those that ask one of these questions, have asked it, or were made from a case that does. */
export async function eraseProposalsAsking(transaction: Transaction, questions: string[]): Promise<void> {
  await transaction.rows('DELETE FROM proposals WHERE question = ANY($1) OR ties && $1', [questions]);
}

/** One that a person has accepted is a test case in all but name, so only an erasure takes it, and no expiry. */
export async function eraseProposalsFrom(
  transaction: Transaction,
  liveAnswers: string[],
  { evenAccepted }: { evenAccepted: boolean },
): Promise<void> {
  await transaction.rows(`DELETE FROM proposals WHERE live_answer = ANY($1) AND ($2 OR decision <> 'accepted')`, [
    liveAnswers,
    evenAccepted,
  ]);
}
