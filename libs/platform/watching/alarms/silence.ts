import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, type Transaction } from '#database';
import { Schedules } from '../../jobs/index.ts';
import { serviceNames } from '../../services/index.ts';
import { lockWatch } from '../queries.ts';
import { AlarmLine } from './raising.ts';

/** A condition on a row of `watch_rounds`. */
export const OVERDUE = `ended_at IS NULL AND due_at < now() - interval '1 day'`;

/** Whole days without a sampled answer are a fault if the same days of the week before had this many. */
const EXPECTED_ANSWERS = 20;
const LONGEST_SILENCE = `interval '7 days'`;

/** Notices what does not happen: a round that never ends, and a service that stops sending. */
@Injectable()
export class Silence implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly schedules: Schedules,
  ) {}

  onModuleInit(): void {
    this.schedules.add('Silent watches', async (tenant) => {
      const inTenant = this.database.forTenant(tenant);
      const watched = await inTenant(async (transaction) =>
        transaction.column<string>('SELECT service FROM watches WHERE service = ANY($1)', [
          await serviceNames(transaction),
        ]),
      );
      for (const service of watched) await inTenant((transaction) => listenTo(transaction, service));
    });
  }
}

async function listenTo(transaction: Transaction, service: string): Promise<void> {
  const { live } = (await lockWatch(transaction, service)).settings;
  const [dueAt] = await transaction.column<Date>(`SELECT due_at FROM watch_rounds WHERE service = $1 AND ${OVERDUE}`, [
    service,
  ]);
  if (dueAt)
    await new AlarmLine(transaction, service, 'tests').raise({
      kind: 'could-not-run',
      subject: '',
      since: dueAt,
      facts: { reasons: [{ code: 'watch.obstacle.overdue' }] },
    });

  if (!live?.share) return;
  const [heardAt] = await transaction.column<Date>(
    `SELECT heard_at FROM watches WHERE service = $1 AND (heard_at < now() - ${LONGEST_SILENCE} OR $2 <= (
       SELECT sum(passed + failed + unscored) FROM live_days WHERE service = $1
       AND day + 7 > (heard_at AT TIME ZONE 'UTC')::date AND day + 7 < (now() AT TIME ZONE 'UTC')::date))`,
    [service, EXPECTED_ANSWERS],
  );
  if (heardAt)
    await new AlarmLine(transaction, service, 'live').raise({
      kind: 'could-not-run',
      subject: 'silent',
      since: heardAt,
      facts: { reasons: [{ code: 'watch.obstacle.silent' }] },
    });
}
