import type { Transaction } from '#database';
import type { Caller } from '../access/index.ts';
import { audit, type AuditEvent, holdChain } from './append.ts';

const SITTING_MINUTES = 15;

/** One entry stands for all that an actor reads of one subject in a sitting, so paging and polling add none. */
export async function auditHoldoutRead(
  transaction: Transaction,
  caller: Pick<Caller, 'actor'>,
  subject: AuditEvent['subject'],
): Promise<void> {
  const isLogged = async (): Promise<boolean> => {
    const recent = await transaction.rows(
      `SELECT FROM audit_log WHERE actor = $1 AND action = 'holdout-read' AND subject = $2
       AND at > now() - make_interval(mins => $3) LIMIT 1`,
      [caller.actor, subject, SITTING_MINUTES],
    );
    return recent.length > 0;
  };
  if (await isLogged()) return;
  await holdChain(transaction);
  if (!(await isLogged())) await audit(transaction, caller, { action: 'holdout-read', subject });
}
