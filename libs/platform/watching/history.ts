import type { TestResult, WatchHistory } from '#contracts';
import type { Transaction } from '#database';
import { RELEASES } from '../services/index.ts';
import { alarmsBetween } from './alarms/queries.ts';
import { SCHEDULED_RESULTS } from './fragments.ts';
import { liveRates } from './live/rates.ts';

/** It reads only counts and results that were stored as they came, so a year takes no longer than its days. */
export async function historyOf(
  transaction: Transaction,
  service: string,
  from: Date,
  to: Date,
): Promise<WatchHistory> {
  const live = await liveRates(transaction, service, from.toISOString().slice(0, 10), to.toISOString().slice(0, 10));
  const tests = await transaction.column<TestResult>(
    `SELECT DISTINCT ON ((began_at AT TIME ZONE 'UTC')::date, result ->> 'testSet') result
     FROM ${SCHEDULED_RESULTS} WHERE service = $1 AND began_at BETWEEN $2 AND $3
     ORDER BY (began_at AT TIME ZONE 'UTC')::date, result ->> 'testSet', began_at DESC`,
    [service, from, to],
  );
  const releases = await transaction.rows<{ version: number; publishedAt: Date; withdrawnAt: string | null }>(
    `SELECT version, published_at AS "publishedAt", withdrawal ->> 'withdrawnAt' AS "withdrawnAt" FROM ${RELEASES} WHERE service = $1`,
    [service],
  );
  const alarms = await alarmsBetween(transaction, service, from, to);
  const marks: WatchHistory['marks'] = [
    ...releases.flatMap(({ version, publishedAt, withdrawnAt }): WatchHistory['marks'] => [
      { at: publishedAt.toISOString(), kind: 'released', version },
      ...(withdrawnAt ? [{ at: withdrawnAt, kind: 'withdrawn' as const, version }] : []),
    ]),
    ...alarms.map(({ id, kind, since, facts }) => ({
      at: since.toISOString(),
      kind,
      version: facts.version,
      alarm: id,
    })),
  ];
  return {
    from: from.toISOString(),
    to: to.toISOString(),
    live: live.days,
    tests,
    marks: marks
      .filter(({ at }) => new Date(at) >= from && new Date(at) <= to)
      .sort((a, b) => a.at.localeCompare(b.at)),
  };
}
