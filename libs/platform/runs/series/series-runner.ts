import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { type SeriesKind, isFinal } from '#contracts';
import { Database, type Transaction } from '#database';
import type { Caller } from '../../access/index.ts';
import { Capabilities } from '../../capabilities/index.ts';
import { Jobs, type Lease } from '../../jobs/index.ts';
import { poll } from '../../setup/index.ts';
import { UNFINISHED } from '../queries.ts';
import { EVAL_RUN, type EvalRunInput } from '../starting/eval-run.ts';
import { Stopping } from '../stopping.ts';
import { type Series, runsOfSeries } from './series.ts';

const SHARES = { worker: 16, tenant: 8 };
const RENEW_MS = 3000;
const LONGEST_PAUSE_MS = 1000;

/**
 * Takes one step, from what is stored alone, and must be safe to repeat. It is called again once none of the
 * series' runs is under way, until it says that it is done. A step that throws is tried again.
 */
export type Advance = (lease: Lease) => Promise<'more' | 'done'>;

/** The last two start no runs, so no run names them. */
type Kind = SeriesKind | 'proposals' | 'live-answers';

/** Drives work that is made of several steps and runs, on one instance at a time and across restarts. */
@Injectable()
export class SeriesRunner implements OnApplicationBootstrap {
  private readonly drivers = new Map<Kind, Advance>();

  constructor(
    private readonly database: Database,
    private readonly jobs: Jobs,
    private readonly capabilities: Capabilities,
    private readonly stopping: Stopping,
  ) {}

  onApplicationBootstrap(): void {
    this.jobs.work('series', SHARES, (lease) => this.drive(lease));
  }

  register(kind: Kind, advance: Advance): void {
    this.drivers.set(kind, advance);
  }

  /** `save` stores the tool's own rows. They and the job exist together or not at all. */
  async open(
    tenant: string,
    { kind, id }: { kind: Kind; id: string },
    save: (transaction: Transaction) => Promise<void>,
  ): Promise<void> {
    await this.database.inTenant(tenant, async (transaction) => {
      await transaction.rows('INSERT INTO series (id, kind) VALUES ($1, $2)', [id, kind]);
      await save(transaction);
      await this.jobs.send(transaction, 'series', id);
    });
    this.wake();
  }

  /** Opens a series, or has one that is done take a step again. It must be the transaction's last step. */
  async send(transaction: Transaction, { kind, id }: { kind: Kind; id: string }, startAfter?: Date): Promise<void> {
    await transaction.rows('INSERT INTO series (id, kind) VALUES ($1, $2) ON CONFLICT DO NOTHING', [id, kind]);
    await this.jobs.send(transaction, 'series', id, startAfter);
  }

  /** Call it after the commit, to save the wait for the next poll. */
  wake(): void {
    this.jobs.wake('series');
  }

  /** The one way for a step to start a run. */
  async startRun(lease: Lease, caller: Caller, input: EvalRunInput & { series: Series }): Promise<void> {
    await this.capabilities.invoke(EVAL_RUN, input, caller);
    // A cancel may have looked for runs just before this one was saved.
    const cancelled = await lease.within((transaction) =>
      transaction.rows('SELECT FROM series WHERE id = $1 AND cancelled', [lease.id]),
    );
    if (cancelled.length > 0) await this.cancelRuns(caller, lease.id);
  }

  /** Cancels its runs, and any that a step is about to start. */
  async cancelRuns(caller: Caller, id: string): Promise<void> {
    const inTenant = this.database.forTenant(caller.tenant);
    await inTenant((transaction) => transaction.rows('UPDATE series SET cancelled = true WHERE id = $1', [id]));
    for (const run of await inTenant((transaction) => runsOfSeries(transaction, id)))
      if (!isFinal(run.state)) await this.stopping.cancel(caller, run.evaluationId);
  }

  private async drive(lease: Lease): Promise<'done' | 'handed-over'> {
    const readKind = (transaction: Transaction): Promise<{ kind: Kind }> =>
      transaction.one<{ kind: Kind }>('SELECT kind FROM series WHERE id = $1', [lease.id]);
    const claimed = await poll(() => lease.claim(readKind), LONGEST_PAUSE_MS, lease.signal);
    if (!claimed) return 'handed-over';
    const advance = this.drivers.get(claimed.kind);
    if (!advance) throw new Error(`Nothing drives a series of the kind ${claimed.kind}.`);

    const renewal = setInterval(() => void lease.within(async () => {}).catch(() => {}), RENEW_MS);
    let isDone = false;
    try {
      while (!isDone && (await poll(() => this.isAtRest(lease), LONGEST_PAUSE_MS, lease.signal)))
        isDone = (await advance(lease)) === 'done';
    } finally {
      clearInterval(renewal);
    }
    await lease.release();
    return isDone ? 'done' : 'handed-over';
  }

  private async isAtRest({ tenant, id }: Lease): Promise<boolean> {
    const underWay = await this.database.onceInTenant(tenant, {
      text: `SELECT FROM runs WHERE series_id = $1 AND ${UNFINISHED} LIMIT 1`,
      values: [id],
    });
    return underWay.length === 0;
  }
}
