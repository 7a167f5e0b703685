import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import { Database, type Transaction } from '#database';
import { expireRequestKeys } from '../http/index.ts';
import { Schedules } from '../jobs/index.ts';
import { RUNS, UNFINISHED } from '../runs/index.ts';
import { type Clock, readClock } from './believed-clock.ts';
import { expireRuns } from './expire-run.ts';
import { DUE } from './retention.ts';

/** Expires the runs that are past their tenant's time, and old idempotency keys. */
@Injectable()
export class Expiry implements OnModuleInit {
  private readonly logger = new Logger('Etterprov');

  constructor(
    private readonly database: Database,
    private readonly schedules: Schedules,
  ) {}

  onModuleInit(): void {
    this.schedules.add('Expiry', async (tenant, isStopping) => {
      const inTenant = this.database.forTenant(tenant);
      await inTenant(expireRequestKeys);
      await inTenant((transaction) => this.followClock(transaction));
      while (!isStopping() && (await inTenant(expireOldest)));
      await this.database.scrub();
    });
  }

  /** The first time to be believed is when someone chose the setting. */
  private async followClock(transaction: Transaction): Promise<void> {
    const [row] = await transaction.rows<{ clock: Clock | null; setAt: Date; now: Date; days: number | null }>(
      'SELECT clock, set_at AS "setAt", clock_timestamp() AS now, days FROM retention FOR UPDATE SKIP LOCKED',
    );
    if (!row) return;
    const clock = readClock(row.clock ?? { believed: row.setAt.getTime() }, row.now.getTime());
    await transaction.rows('UPDATE retention SET clock = $1', [clock]);
    if (row.days === null || clock.doubted?.from !== row.now.getTime()) return;
    const since = new Date(clock.believed).toISOString();
    this.logger.warn(
      `The clock has jumped, or Etterprov has been stopped. Expiry in ${transaction.tenant} goes by ${since} for a day.`,
    );
  }
}

/** The setting's row is locked meanwhile, so a change of the setting waits, and another sweep passes the tenant by. */
async function expireOldest(transaction: Transaction): Promise<boolean> {
  const [setting] = await transaction.rows<{ days: number; clock: Clock }>(
    'SELECT days, clock FROM retention WHERE days IS NOT NULL AND clock IS NOT NULL FOR UPDATE SKIP LOCKED',
  );
  if (!setting) return false;
  const { days, clock } = setting;
  const [due] = await transaction.rows<{ id: string }>(
    `${DUE} AND id NOT IN (SELECT line_id FROM ${RUNS} WHERE ${UNFINISHED}) ORDER BY ended_at LIMIT 1`,
    [days, new Date(clock.believed)],
  );
  if (!due) return false;
  await expireRuns(transaction, { actor: 'Etterprov' }, { originId: due.id }, { details: { days } });
  return true;
}
