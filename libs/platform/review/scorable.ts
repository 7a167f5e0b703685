import type { Transaction } from '#database';
import { answerErased, joinAttempts } from '../runs/index.ts';
import { caseAt } from '../test-sets/index.ts';
import { judgedOn } from './topics.ts';

/** SQL for the labelled answers that a judge can still be given, in each run that carries them. */
export const SCORABLE = `labels ${joinAttempts('labels')} JOIN ${caseAt('runs.version_id')} ON NOT erased
  WHERE topic = '' AND calibrates AND state = 'completed' AND texts_erased_at IS NULL AND NOT ${answerErased('runs.origin_id')} AND ${judgedOn('topic')}`;

export function scorableDigests(transaction: Transaction): Promise<string[]> {
  return transaction.column(`SELECT DISTINCT labels.digest FROM ${SCORABLE}`);
}
