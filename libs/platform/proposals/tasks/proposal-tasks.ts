import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import {
  EtterprovError,
  type TaskKind,
  type TaskList,
  type TaskPreview,
  type TaskSettings,
  type TaskView,
} from '#contracts';
import { Database } from '#database';
import { type Caller, demand, may } from '../../access/index.ts';
import { audit } from '../../audit/index.ts';
import { SeriesRunner } from '../../runs/index.ts';
import { VersionWriter } from '../../test-sets/index.ts';
import { demandFor } from '../proposals.ts';
import { TaskDriver } from './driver.ts';
import { TaskRow } from './entities.ts';
import { cannotPropose, TaskPlanner } from './planner.ts';
import { endTask, findTask, taskView } from './queries.ts';
import type { Ask, Work } from './work.ts';

const MOST_LISTED = 20;

/** Background work in which a model proposes cases. A feature registers its kind, and starts tasks of it. */
@Injectable()
export class ProposalTasks {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
    private readonly planner: TaskPlanner,
    private readonly driver: TaskDriver,
    private readonly runner: SeriesRunner,
  ) {}

  /** Call it in `onModuleInit`. */
  register<Item>(kind: TaskKind, ask: Ask<Item>): void {
    this.driver.kinds.set(kind, (transaction, item, testSet) => ask(transaction, item as Item, testSet));
  }

  /** Refuses what the start would, except that what a cap would refuse is in the estimate. */
  async preview(caller: Caller, testSet: string, settings: TaskSettings, work: Work): Promise<TaskPreview> {
    demandFor(caller, testSet, 'view');
    await this.writer.refuseIfClosed(caller, testSet);
    const plan = this.planner.plan(caller, testSet, settings, work);
    const { model, simulated, calls } = plan;
    const estimate = may(caller, 'view-usage') ? await this.planner.estimate(caller, plan, work) : undefined;
    return { model, simulated, calls, estimate };
  }

  async start(caller: Caller, testSet: string, settings: TaskSettings, work: Work): Promise<TaskView> {
    demandFor(caller, testSet, 'run', 'manage');
    await this.writer.refuseIfClosed(caller, testSet);
    const plan = this.planner.plan(caller, testSet, settings, work);
    const refusals = await this.planner.refusals(caller.tenant, plan);
    if (refusals.length > 0) throw cannotPropose(testSet, refusals);

    const [id, { kind, items }] = [randomUUID(), work];
    await this.runner.open(caller.tenant, { kind: 'proposals', id }, async (transaction) => {
      const isOnly = await transaction.has(
        'INSERT INTO proposal_tasks (id, test_set, kind, plan, started_by) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING',
        [id, testSet, kind, plan, caller.actor],
      );
      if (!isOnly) throw new EtterprovError('task-under-way', { testSet });
      await transaction.rows(
        `INSERT INTO proposal_task_items (task_id, item, place) SELECT $1, * FROM json_array_elements($2) WITH ORDINALITY`,
        [id, JSON.stringify(items)],
      );
      const details = { kind, model: plan.model, calls: plan.calls };
      await audit(transaction, caller, { action: 'proposal-task-started', subject: { testSet, task: id }, details });
    });
    return this.read(caller, id);
  }

  async get(caller: Caller, id: string): Promise<TaskView> {
    demand(caller, 'view');
    return this.read(caller, id);
  }

  async list(caller: Caller, testSet: string): Promise<TaskList> {
    demandFor(caller, testSet, 'view');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const newest = { where: { testSet }, order: { seq: 'DESC' }, take: MOST_LISTED } as const;
      const items: TaskView[] = [];
      for (const row of await transaction.table(TaskRow).find(newest))
        items.push(await taskView(transaction, caller, row));
      return { items };
    });
  }

  /** Safe to repeat. The few calls that are under way are paid for, so their proposals are kept too. */
  async cancel(caller: Caller, id: string): Promise<TaskView> {
    demand(caller, 'run');
    await this.database.inTenant(caller.tenant, async (transaction) => {
      const { testSet } = await findTask(transaction, id);
      if (await endTask(transaction, id, { state: 'cancelled', notes: [] }))
        await audit(transaction, caller, { action: 'proposal-task-cancelled', subject: { testSet, task: id } });
    });
    return this.read(caller, id);
  }

  private read(caller: Caller, id: string): Promise<TaskView> {
    return this.database.inTenant(caller.tenant, async (transaction) =>
      taskView(transaction, caller, await findTask(transaction, id)),
    );
  }
}
