import type { Score } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { objectionToJudge } from '../../judging/index.ts';
import type { RunRow } from '../entities.ts';
import { rewriteAttempts, type StoredAttempt, summaryOf } from '../stored-attempts.ts';

/**
 * A model that answered late in a run can make kin of a judge that gave verdicts early in it. Those verdicts become
 * missing, both in the database and in `attempts`.
 */
export async function setAsideKinVerdicts(
  transaction: Transaction,
  run: RunRow,
  attempts: StoredAttempt[],
): Promise<void> {
  const { judging } = run.progress;
  const objections = new Map(judging.identities.map((identity) => [identity.id, objectionToJudge(judging, identity)]));
  const objectionTo = ({ judge, status }: Score): Message | undefined =>
    judge && status === 'scored' ? objections.get(judge) : undefined;

  const affected = attempts.filter(({ result }) => result.scores?.some(objectionTo));
  if (affected.length === 0) return;
  for (const attempt of affected) {
    const scores = (attempt.result.scores ?? []).map((score): Score => {
      const { evaluator, step, deciding, judge } = score;
      const reason = objectionTo(score);
      return reason ? { evaluator, step, deciding, judge, status: 'missing', reason } : score;
    });
    Object.assign(attempt, summaryOf(scores), { result: { ...attempt.result, scores } });
  }
  await rewriteAttempts(transaction, run.id, affected);
}
