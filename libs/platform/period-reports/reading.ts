import { EtterprovError, PeriodReport, type TestResult } from '#contracts';
import type { Transaction } from '#database';
import { daysWithout, timesInUse } from '#rules';
import { AUDIT_LOG } from '../audit/index.ts';
import { versionSummary } from '../gates/index.ts';
import { publishedVersions } from '../services/index.ts';
import { type AlarmRow, alarmsBetween, liveRates, messageOf, SCHEDULED_RESULTS } from '../watching/index.ts';

/** A year of hourly tests on two test sets. */
const MOST_RESULTS = 20_000;

export type Period = Pick<PeriodReport, 'from' | 'to' | 'until'>;

export async function reportOn(transaction: Transaction, service: string, period: Period): Promise<PeriodReport> {
  const [start, until] = [new Date(period.from).toISOString(), period.until];
  const isWithin = (time?: string): boolean => time !== undefined && time >= start && time < until;
  const releases = (await publishedVersions(transaction, { service })).map(versionSummary).reverse();
  const inUse = timesInUse(releases, start, until);
  const tests = await testsIn(transaction, [service, start, until]);
  const live = await liveRates(transaction, service, period.from, period.to);
  const watched = new Set([
    ...tests.map(({ at }) => at.slice(0, 10)),
    ...live.days.flatMap(({ day, pass }) => (pass.n > 0 ? day : [])),
  ]);
  const alarms = await alarmsBetween(transaction, service, new Date(start), new Date(until));
  // Parsing leaves out all that the format does not list.
  return PeriodReport.parse({
    kind: 'period-report',
    service,
    ...period,
    inUse,
    versions: releases.filter(
      ({ version, publishedAt, withdrawal }) =>
        inUse.some((each) => each.version === version) || isWithin(publishedAt) || isWithin(withdrawal?.withdrawnAt),
    ),
    watch: await watchChangesIn(transaction, [service, start, until]),
    tests,
    live,
    unwatched: daysWithout(watched, period),
    alarms: alarms.map(signedAlarm),
  } satisfies PeriodReport);
}

type Bounds = [service: string, start: string, until: string];

/** Every one, so that a good result later in the day hides no bad one. */
async function testsIn(transaction: Transaction, bounds: Bounds): Promise<TestResult[]> {
  const results = await transaction.column<TestResult>(
    `SELECT result FROM ${SCHEDULED_RESULTS} WHERE service = $1 AND began_at >= $2 AND began_at < $3
     ORDER BY began_at, result ->> 'testSet' LIMIT $4`,
    [...bounds, MOST_RESULTS + 1],
  );
  if (results.length <= MOST_RESULTS) return results;
  throw new EtterprovError('invalid-request', {}, [{ code: 'period.problem.too-many', params: { max: MOST_RESULTS } }]);
}

type WatchChange = PeriodReport['watch'][number];

/** With the last one before the period. */
async function watchChangesIn(transaction: Transaction, bounds: Bounds): Promise<WatchChange[]> {
  const saved = `${AUDIT_LOG} WHERE service = $1 AND action = 'watch-saved'`;
  const entries = await transaction.rows<
    Pick<WatchChange, 'by' | 'reason'> & { at: Date; details: Omit<WatchChange, 'at' | 'by' | 'reason'> }
  >(
    `SELECT at, actor AS by, reason, details FROM ${saved} AND at < $3
       AND seq >= (SELECT coalesce(max(seq), 0) FROM ${saved} AND at < $2) ORDER BY seq`,
    bounds,
  );
  return entries.map(({ at, details, ...entry }) => ({ ...entry, ...details, at: at.toISOString() }));
}

function signedAlarm(row: AlarmRow): PeriodReport['alarms'][number] {
  const { reasons = [], runs = [], simulated = false } = row.facts;
  return {
    id: row.id,
    kind: row.kind,
    message: messageOf(row),
    // Why a run stopped may hold an amount, or a provider's own words.
    reasons: reasons.filter(({ code }) => code.startsWith('watch.')),
    runs,
    simulated,
    since: row.since.toISOString(),
    raisedAt: row.raisedAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
    acknowledgement: row.acknowledgement,
  };
}
