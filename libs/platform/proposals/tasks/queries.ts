import { EtterprovError, Id, type TaskView } from '#contracts';
import type { Transaction } from '#database';
import { summariseUsage } from '#rules';
import { type Caller, may, reasonFor } from '../../access/index.ts';
import { TaskRow } from './entities.ts';

export type Ending = Pick<TaskRow, 'state' | 'notes'>;

export async function findTask(transaction: Transaction, id: string): Promise<TaskRow> {
  const row = Id.safeParse(id).success && (await transaction.table(TaskRow).findOneBy({ id }));
  if (!row) throw new EtterprovError('task-not-found');
  return row;
}

/** False if it had ended already. */
export function endTask(transaction: Transaction, id: string, { state, notes }: Ending): Promise<boolean> {
  return transaction.has(
    `UPDATE proposal_tasks SET state = $2, notes = $3, ended_at = now() WHERE id = $1 AND state = 'running'`,
    [id, state, JSON.stringify(notes)],
  );
}

export function progressOf(
  transaction: Transaction,
  id: string,
): Promise<Pick<TaskView, 'done' | 'failed' | 'proposed'>> {
  return transaction.one(
    `SELECT count(*) FILTER (WHERE state IN ('done', 'failed'))::int AS done,
       count(*) FILTER (WHERE state = 'failed')::int AS failed, coalesce(sum(proposed), 0)::int AS proposed
     FROM proposal_task_items WHERE task_id = $1`,
    [id],
  );
}

export async function taskView(transaction: Transaction, caller: Caller, row: TaskRow): Promise<TaskView> {
  const { id, kind, testSet, state, startedBy } = row;
  const { maxCost, ...outline } = row.plan;
  return {
    id,
    kind,
    testSet,
    state,
    ...outline,
    ...(await progressOf(transaction, id)),
    dropped: await transaction.rows<TaskView['dropped'][number]>(
      `SELECT cause, count(*)::int FROM proposal_task_items, unnest(dropped) AS cause WHERE task_id = $1
       GROUP BY 1 ORDER BY 1`,
      [id],
    ),
    notes: row.notes.map((note) => reasonFor(caller, note)),
    ...(may(caller, 'view-usage') && { usage: summariseUsage(row.usage), maxCost }),
    startedBy,
    createdAt: row.createdAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
  };
}
