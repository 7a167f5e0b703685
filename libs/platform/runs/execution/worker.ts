import { setTimeout } from 'node:timers/promises';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type OnModuleInit,
} from '@nestjs/common';
import { Database, despiteOutage, isOutage, JobQueue } from '#database';
import type { RunRow } from '../entities.ts';
import { ActiveRun } from './active-run.ts';
import { nextDeadline } from '../late-scores/awaiting.ts';
import { type Lease, LeaseLostError } from '../lease.ts';
import { Leases } from '../leases.ts';
import { unfinishedRuns } from '../queries.ts';
import { Configuration } from '../../setup/index.ts';
import { takeUp } from '../closing/recovery.ts';
import { Runner } from './runner.ts';

const LEASE_POLL_MS = 250;
const SAME_ERROR_MS = 30_000;

/** Takes evaluations from the queue. A job that throws goes back to it. */
@Injectable()
export class Worker implements OnModuleInit, OnApplicationBootstrap, OnModuleDestroy {
  readonly queue: JobQueue;
  private readonly logger = new Logger('Etterprov');
  private readonly active = new Set<ActiveRun>();
  private stopping = false;
  private lastError = { text: '', at: 0 };

  constructor(
    database: Database,
    private readonly leases: Leases,
    private readonly runner: Runner,
    private readonly configuration: Configuration,
  ) {
    this.queue = new JobQueue(database, configuration.queue, (error) => this.logQueueError(error));
  }

  get isStopping(): boolean {
    return this.stopping;
  }

  async onModuleInit(): Promise<void> {
    const orphans = await this.queue.start();
    for (const { tenant, id } of orphans) await this.leases.use(tenant, id, (lease) => lease.expire());
  }

  onApplicationBootstrap(): void {
    const { role, worker } = this.configuration.settings;
    if (role === 'api') return;
    this.queue.work({ worker: worker.evaluations, tenant: worker.evaluationsPerTenant }, ({ tenant, id }) =>
      this.leases.use(tenant, id, (lease) => this.perform(lease)),
    );
  }

  async onModuleDestroy(): Promise<void> {
    await this.handOver();
    await this.queue.stop();
  }

  async handOver(): Promise<void> {
    this.stopping = true;
    for (const run of this.active) run.handOver(this.configuration.settings.worker.handoverSeconds);
    await this.queue.finish();
  }

  /** While the database is away, every poll fails in the same way. */
  private logQueueError(error: Error): void {
    const now = { text: describe(error), at: performance.now() };
    if (now.text === this.lastError.text && now.at - this.lastError.at < SAME_ERROR_MS) return;
    this.lastError = now;
    this.logger.error(now.text);
  }

  private async perform(lease: Lease): Promise<void> {
    const ending = await this.handle(lease).catch(async (error: Error) => {
      const message = `Evaluation ${lease.evaluationId} goes back to the queue: ${describe(error)}`;
      if (error instanceof LeaseLostError || isOutage(error)) this.logger.warn(message);
      else this.logger.error(message, error.stack);
      // All that was paid for is saved, so the next worker must not take this for a crash.
      if (isOutage(error)) await despiteOutage(() => lease.release());
      throw error;
    });
    if (ending === 'handed-over') throw new Error('Handed over at shutdown');
  }

  private async handle(lease: Lease): Promise<'done' | 'handed-over'> {
    const id = lease.evaluationId;
    const rows = await this.waitFor(lease);
    if (!rows) return 'handed-over';
    const runs = this.stopping ? [] : rows.map((row) => new ActiveRun(row));
    for (const run of runs) this.active.add(run);
    try {
      await this.runner.execute(lease, runs);
    } finally {
      for (const run of runs) this.active.delete(run);
    }
    let hasMore = false;
    await lease.release(async (transaction) => {
      hasMore = this.stopping && (await unfinishedRuns(transaction, id)).length > 0;
      const deadline = await nextDeadline(transaction, id);
      if (deadline && !hasMore) await this.queue.send(transaction, id, deadline);
    });
    return hasMore ? 'handed-over' : 'done';
  }

  /** The queue may give up on a worker before its lease has run out, and a live one must be left alone. */
  private async waitFor(lease: Lease): Promise<RunRow[] | undefined> {
    while (!this.stopping) {
      const rows = await takeUp(lease);
      if (rows) return rows;
      await setTimeout(LEASE_POLL_MS);
    }
    return undefined;
  }
}

function describe({ message, cause }: Error): string {
  return cause instanceof Error ? `${message} (${cause.message})` : message;
}
