import { Injectable } from '@nestjs/common';
import { NewRetention, parse, RetentionQuery, type RetentionView } from '#contracts';
import { Database, type Transaction } from '#database';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { RUNS } from '../runs/index.ts';

/** The first runs of their lines that ended more than `$1` days before `$2`, or before now, and still have their texts. */
export const DUE = `SELECT id FROM ${RUNS}
  WHERE derived_from IS NULL AND carried_origin IS NULL AND texts_erased_at IS NULL
    AND ended_at < coalesce($2::timestamptz, now()) - make_interval(days => $1)`;

/** How long a tenant keeps the texts of its runs. */
@Injectable()
export class Retention {
  constructor(private readonly database: Database) {}

  async get(caller: Caller, query: RetentionQuery = {}): Promise<RetentionView> {
    demand(caller, 'view');
    const { days } = parse(RetentionQuery, query);
    return this.database.inTenant(caller.tenant, (transaction) => view(transaction, days));
  }

  async set(caller: Caller, request: NewRetention): Promise<RetentionView> {
    demand(caller, 'manage');
    const { days, reason } = parse(NewRetention, request);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const changed = await transaction.has(
        `INSERT INTO retention (days, set_by) VALUES ($1, $2) ON CONFLICT (tenant)
         DO UPDATE SET days = $1, set_by = $2, set_at = now() WHERE retention.days IS DISTINCT FROM $1`,
        [days, caller.actor],
      );
      if (changed)
        await audit(transaction, caller, { action: 'retention-set', subject: {}, reason, details: { days } });
      return view(transaction);
    });
  }
}

async function view(transaction: Transaction, daysToTry?: number): Promise<RetentionView> {
  const [row] = await transaction.rows<{ days: number | null; set_by: string; set_at: Date }>(
    'SELECT * FROM retention',
  );
  const runsDue = await transaction.value<number>(`SELECT count(*)::int FROM ${RUNS} WHERE line_id IN (${DUE})`, [
    daysToTry ?? row?.days,
    null,
  ]);
  return { days: row?.days ?? null, setBy: row?.set_by ?? null, setAt: row?.set_at.toISOString() ?? null, runsDue };
}
