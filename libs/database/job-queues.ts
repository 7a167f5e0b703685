import type { PgBoss } from 'pg-boss';
import type { Database } from './database.ts';
import { JobQueue } from './job-queue.ts';
import { createQueue, MUST_NOT_BE_LOST, newBoss } from './jobs.ts';
import { JOBS_SCHEMA } from './schema-state.ts';

const FORSAKEN = `
  SELECT name FROM ${JOBS_SCHEMA}.queue WHERE updated_on < now() - interval '7 days'
    AND NOT EXISTS (SELECT FROM ${JOBS_SCHEMA}.job WHERE job.name = queue.name AND ${MUST_NOT_BE_LOST}) LIMIT 100`;

/** This process's queues, on one pg-boss. */
export class JobQueues {
  private boss?: PgBoss;
  private readonly queues: JobQueue[] = [];
  private stopping = false;
  private wasTidied = false;

  constructor(
    private readonly database: Database,
    private readonly onError: (error: Error) => void,
  ) {}

  get isStopping(): boolean {
    return this.stopping;
  }

  /** Before the start. */
  add(name: string, pollMs = 500): JobQueue {
    const queue = new JobQueue(this.database, name, pollMs, this.onError);
    this.queues.push(queue);
    return queue;
  }

  async start(): Promise<void> {
    const { database } = this;
    this.boss = newBoss((text, values) => database.outsideTenants(text, values), database.isEmbedded);
    await this.boss.on('error', this.onError).start();
    for (const queue of this.queues) await queue.start(this.boss);
  }

  /** Marks these queues as in use, and deletes those that nobody has used for a week, as a command's own becomes. */
  async tidy(): Promise<void> {
    if (!this.boss || this.database.isEmbedded) return;
    // The start has just marked them.
    if (this.wasTidied) for (const { name } of this.queues) await createQueue(this.boss, name);
    this.wasTidied = true;
    const { rows } = await this.database.outsideTenants(FORSAKEN);
    for (const { name } of rows as { name: string }[]) await this.boss.deleteQueue(name);
  }

  /** Takes no more jobs, and waits for the handlers that are running. */
  async finish(): Promise<void> {
    this.stopping = true;
    await Promise.all(this.queues.map((queue) => queue.finish()));
  }

  async stop(): Promise<void> {
    await this.boss?.stop({ close: false });
  }
}
