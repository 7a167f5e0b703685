import { Injectable, Logger, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Database, EVERY_TENANT, type JobQueue } from '#database';
import { Configuration } from '../setup/index.ts';
import { Jobs } from './jobs.ts';

const EVERY_MS = 600_000;
/** The instance that sends a job wakes itself, so it polls only for what a dead one has left. */
const POLL_MS = 30_000;

/** Does what is due in one tenant, in short transactions, and is safe to repeat. Longer work is opened as a series. */
type Sweep = (tenant: string, isStopping: () => boolean) => Promise<void>;

/** Work that comes round by itself: at a worker's start, and then every ten minutes. */
@Injectable()
export class Schedules implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Etterprov');
  private readonly sweeps = new Map<string, Sweep>();
  private readonly queue?: JobQueue;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
    { queue, hasSchedules }: Configuration,
  ) {
    if (hasSchedules) this.queue = jobs.queues.add(`${queue}-schedules`, POLL_MS);
  }

  /** Call it in `onModuleInit`. */
  add(name: string, sweep: Sweep): void {
    this.sweeps.set(name, sweep);
  }

  async onApplicationBootstrap(): Promise<void> {
    this.timer = setInterval(() => void this.comeRound(), EVERY_MS).unref();
    await this.comeRound();
    this.queue?.work({ worker: 1, tenant: 1 }, ({ id }) => this.sweepAll(id));
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  private async comeRound(): Promise<void> {
    try {
      await this.jobs.queues.tidy();
      for (const id of this.sweeps.keys()) await this.queue?.send({ tenant: EVERY_TENANT, id });
      this.queue?.wake();
    } catch (error) {
      this.report('Scheduled work', error);
    }
  }

  /** What fails waits for the next round, so it never goes back to the queue. */
  private async sweepAll(name: string): Promise<void> {
    const tenants = await this.database.acrossTenants(name).catch((error: unknown) => this.report(name, error));
    const isStopping = (): boolean => this.jobs.queues.isStopping;
    for (const tenant of tenants ?? []) {
      if (isStopping()) return;
      await this.sweeps
        .get(name)?.(tenant, isStopping)
        .catch((error: unknown) => this.report(`${name} in ${tenant}`, error));
    }
  }

  private report(what: string, error: unknown): void {
    this.logger.error(`${what} will be tried again: ${(error as Error).message}`);
  }
}
