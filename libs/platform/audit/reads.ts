import type { Transaction } from '#database';
import type { Caller } from '../access/index.ts';
import { audit, type AuditEvent, holdChain } from './append.ts';

const MINUTES_PER_ENTRY = 15;

type AuditRead = (
  transaction: Transaction,
  caller: Pick<Caller, 'actor'>,
  subject: AuditEvent['subject'],
) => Promise<void>;

export const auditHoldoutRead = auditing('holdout-read');
export const auditLiveRead = auditing('live-answers-read');

/** One entry stands for all that an actor reads of one subject within those minutes, so paging and polling add none. */
function auditing(action: AuditEvent['action']): AuditRead {
  return async (transaction, caller, subject) => {
    const isLogged = (): Promise<boolean> =>
      transaction.has(
        `SELECT FROM audit_log WHERE actor = $1 AND action = $2 AND subject = $3
         AND at > now() - make_interval(mins => $4) LIMIT 1`,
        [caller.actor, action, subject, MINUTES_PER_ENTRY],
      );
    if (await isLogged()) return;
    await holdChain(transaction);
    if (!(await isLogged())) await audit(transaction, caller, { action, subject });
  };
}
