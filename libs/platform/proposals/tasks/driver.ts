import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type DropCause, isRefusal, STATE_BY_STOP_REASON, type TaskKind } from '#contracts';
import type { Transaction } from '#database';
import { mergeLedgers, spentIn, uncountedModel } from '#rules';
import type { Lease } from '../../jobs/index.ts';
import { type MeteredCall, MeteredCalls, stopFor } from '../../model-policy/index.ts';
import { SeriesRunner } from '../../runs/index.ts';
import { addProposals } from '../adding.ts';
import type { TaskRow } from './entities.ts';
import { type Ending, endTask, findTask, progressOf } from './queries.ts';
import type { Ask, Asking } from './work.ts';

const CALLS_AT_ONCE = 4;
/** After this many failed calls in a row, the rest would fail too. */
const MOST_FAILURES = 8;

interface Item {
  place: number;
  item: unknown;
}

/** Makes a task's calls, a few in each step. An item is marked before its call, so that none is ever paid for twice. */
@Injectable()
export class TaskDriver implements OnModuleInit {
  readonly kinds = new Map<TaskKind, Ask<unknown>>();

  constructor(
    private readonly runner: SeriesRunner,
    private readonly calls: MeteredCalls,
  ) {}

  onModuleInit(): void {
    this.runner.register('proposals', (lease) => this.advance(lease));
  }

  private async advance(lease: Lease): Promise<'more' | 'done'> {
    const { task, items } = await lease.within((transaction) => takeItems(transaction, lease.id));
    // All must be over before a step is tried again, or it would take those under way for lost.
    for (const outcome of await Promise.allSettled(items.map((item) => this.call(lease, task, item))))
      if (outcome.status === 'rejected') throw outcome.reason;
    return items.length > 0 ? 'more' : 'done';
  }

  private async call(lease: Lease, task: TaskRow, item: Item): Promise<void> {
    const asking = await lease.within((transaction) => this.ask(transaction, task, item));
    if (!asking) return lease.within((transaction) => settle(transaction, task, item, 'done'));
    const { instructions, message, schema } = asking;
    try {
      const call = await this.calls.complete(
        lease.tenant,
        { service: null, purpose: 'proposals' },
        {
          model: task.plan.model,
          instructions,
          messages: [{ role: 'user', content: message }],
          json: { name: task.kind, schema },
          signal: lease.signal,
        },
      );
      await lease.within((transaction) => this.save(transaction, task, item, call));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      await lease.within(async (transaction) => {
        await settle(transaction, task, item, 'waiting');
        await endTask(transaction, task.id, { state: 'interrupted', notes: [error.summary, ...error.reasons] });
      });
    }
  }

  private async save(transaction: Transaction, task: TaskRow, item: Item, call: MeteredCall): Promise<void> {
    const { completion, usage } = call;
    const before = (await findTask(transaction, task.id)).usage;
    const total = JSON.stringify(mergeLedgers(before, usage));
    await transaction.rows('UPDATE proposal_tasks SET usage = $2 WHERE id = $1', [task.id, total]);
    const ending = endingAfter(call, task);
    if (ending) await endTask(transaction, task.id, ending);
    if (completion.ending !== 'answered') {
      const wasNeverSent = completion.ending === 'failed' && completion.failure === 'aborted' && usage.length === 0;
      return settle(transaction, task, item, wasNeverSent ? 'waiting' : 'failed');
    }

    const asking = await this.ask(transaction, task, item);
    const { proposals = [], dropped = [] } = (await asking?.read(completion.text)) ?? {};
    const { model, simulated } = task.plan;
    const writer = { model, ...(simulated && { simulated }) };
    const marked = proposals.map((proposal) => ({ ...proposal, origin: { ...proposal.origin, ...writer } }));
    const proposed = await addProposals(transaction, task.testSet, marked);
    const copies = Array<DropCause>(proposals.length - proposed).fill('copy');
    await settle(transaction, task, item, 'done', proposed, [...dropped, ...copies]);
  }

  private ask(transaction: Transaction, { kind, testSet }: TaskRow, { item }: Item): Promise<Asking | undefined> {
    const ask = this.kinds.get(kind);
    if (!ask) throw new Error(`Nothing asks for a task of the kind ${kind}.`);
    return ask(transaction, item, testSet);
  }
}

/** The next items to call for. Where there are none, the task has ended. */
async function takeItems(transaction: Transaction, id: string): Promise<{ task: TaskRow; items: Item[] }> {
  // A step ends with none of its items under way, so these are left from a crash.
  await transaction.rows(`UPDATE proposal_task_items SET state = 'failed' WHERE task_id = $1 AND state = 'asked'`, [
    id,
  ]);
  const task = await findTask(transaction, id);
  if (task.state !== 'running') return { task, items: [] };
  const { done, failed } = await progressOf(transaction, id);
  const latest = await transaction.column<string>(
    `SELECT state FROM proposal_task_items WHERE task_id = $1 AND state <> 'waiting' ORDER BY place DESC LIMIT $2`,
    [id, MOST_FAILURES],
  );
  const { model, calls } = task.plan;
  const room = roomFor(task, done);

  let ending: Ending | undefined;
  if (latest.filter((state) => state === 'failed').length === MOST_FAILURES || (failed > 0 && failed === calls))
    ending = { state: 'failed', notes: [{ code: 'proposals.stop.no-replies', params: { model } }] };
  else if (done === calls) ending = { state: 'completed', notes: [] };
  else if (room === 0) ending = { state: 'interrupted', notes: [{ code: 'proposals.stop.cost-cap' }] };
  if (ending) await endTask(transaction, id, ending);

  // With `IN`, the planner takes a new task to be small, and picks the next items anew for each of its rows.
  const items = await transaction.rows<Item>(
    `UPDATE proposal_task_items SET state = 'asked' WHERE task_id = $1 AND place = ANY(ARRAY(
       SELECT place FROM proposal_task_items WHERE task_id = $1 AND state = 'waiting' ORDER BY place LIMIT $2))
     RETURNING place, item`,
    [id, ending ? 0 : room],
  );
  return { task, items };
}

/** The first call goes alone, to learn what one costs. Near the cap they go alone too, so that at most one passes it. */
function roomFor({ plan: { maxCost }, usage }: TaskRow, done: number): number {
  if (done === 0) return 1;
  if (!maxCost) return CALLS_AT_ONCE;
  const spent = spentIn(maxCost.currency, usage);
  return Math.max(0, Math.min(CALLS_AT_ONCE, Math.ceil((maxCost.amount - spent) / (spent / done))));
}

async function settle(
  transaction: Transaction,
  { id }: TaskRow,
  { place }: Item,
  state: 'waiting' | 'done' | 'failed',
  proposed = 0,
  dropped: DropCause[] = [],
): Promise<void> {
  await transaction.rows(
    'UPDATE proposal_task_items SET state = $3, proposed = $4, dropped = $5 WHERE task_id = $1 AND place = $2',
    [id, place, state, proposed, dropped],
  );
}

/** Any other failure costs only its item. */
function endingAfter({ completion, usage, escapedCap }: MeteredCall, { plan }: TaskRow): Ending | undefined {
  const { model, maxCost } = plan;
  const stop = completion.ending === 'failed' && stopFor(completion, model);
  if (stop) return { state: STATE_BY_STOP_REASON[stop.reason], notes: [completion.reason] };
  if (escapedCap || (maxCost && uncountedModel(maxCost.currency, usage)))
    return { state: 'interrupted', notes: [{ code: 'proposals.stop.cost-unknown', params: { model } }] };
  return undefined;
}
