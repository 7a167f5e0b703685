import type { LiveDay, TestResult, WatchHistory } from '#contracts';
import type { Transaction } from '#database';
import { passRate } from '#rules';
import { RELEASES } from '../services/index.ts';
import { alarmsBetween } from './alarms/queries.ts';

/** It reads only counts and results that were stored as they came, so a year takes no longer than its days. */
export async function historyOf(
  transaction: Transaction,
  service: string,
  from: Date,
  to: Date,
): Promise<WatchHistory> {
  const period = [service, from, to];
  const days = await transaction.rows<{
    day: string;
    passed: number;
    failed: number;
    unscored: number;
    simulated: boolean;
  }>(
    `SELECT day::text, passed, failed, unscored, simulated FROM live_days WHERE service = $1
     AND day BETWEEN ($2::timestamptz AT TIME ZONE 'UTC')::date AND ($3::timestamptz AT TIME ZONE 'UTC')::date ORDER BY day`,
    period,
  );
  const tests = await transaction.column<TestResult>(
    `SELECT DISTINCT ON ((began_at AT TIME ZONE 'UTC')::date, result ->> 'testSet') result
     FROM watch_rounds, json_array_elements(results) AS result WHERE service = $1 AND began_at BETWEEN $2 AND $3
     ORDER BY (began_at AT TIME ZONE 'UTC')::date, result ->> 'testSet', began_at DESC`,
    period,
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
    live: days.map(({ day, passed, failed, unscored, simulated }): LiveDay => {
      const n = passed + failed;
      return { day, pass: { ...passRate(passed, n), n, missing: unscored }, simulated };
    }),
    tests,
    marks: marks
      .filter(({ at }) => new Date(at) >= from && new Date(at) <= to)
      .sort((a, b) => a.at.localeCompare(b.at)),
  };
}
