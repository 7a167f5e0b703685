import { randomUUID } from 'node:crypto';
import type { WatchSettings } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { currentGate } from '../../gates/index.ts';
import type { SeriesRunner } from '../../runs/index.ts';
import { versionInUse } from '../../services/index.ts';

/** What a round runs, as things stood when it began. */
export interface RoundPlan {
  version: number;
  specHash: string;
  environment: string;
  testSets: string[];
  /** The gate's thresholds on a whole test set's pass rate that the version met, each with the rate that met it. */
  bars: { testSet: string; min: number; was: number }[];
}

/** The first time of the schedule after `now`. It throws for a schedule that has none. */
export async function nextTime({ schedule, timeZone }: WatchSettings, now: Date): Promise<Date | undefined> {
  if (schedule === undefined) return undefined;
  // Loaded late, as the job queue loads it, so that it does not hold up the start.
  const { CronExpressionParser } = await import('cron-parser');
  return CronExpressionParser.parse(schedule, { currentDate: now, tz: timeZone, hashSeed: schedule }).next().toDate();
}

export async function problemsWithSchedule(settings: WatchSettings): Promise<Message[]> {
  const { schedule = '@daily', timeZone } = settings;
  const gives = (each: WatchSettings): Promise<boolean> => nextTime(each, new Date()).then(Boolean, () => false);
  if (!(await gives({ schedule: '@daily', timeZone })))
    return [{ code: 'watch.problem.time-zone', params: { timeZone }, at: { path: 'timeZone' } }];
  // The library would fill in missing fields, and read a bare 6 as every Saturday's every minute.
  const isWhole = schedule.startsWith('@') || schedule.split(/\s+/).length >= 5;
  return isWhole && (await gives({ schedule, timeZone }))
    ? []
    : [{ code: 'watch.problem.schedule', at: { path: 'schedule' } }];
}

/**
 * Puts a round at `dueAt` in the place of the one that waits. A round that is under way is left to plan the next itself.
 * It must be the transaction's last step. The job of a replaced round finds nothing to do.
 */
export async function planRound(
  transaction: Transaction,
  runner: SeriesRunner,
  service: string,
  dueAt: Date | undefined,
): Promise<void> {
  await transaction.rows('DELETE FROM watch_rounds WHERE service = $1 AND began_at IS NULL', [service]);
  if (!dueAt) return;
  const id = randomUUID();
  const isPlanned = await transaction.has(
    'INSERT INTO watch_rounds (id, service, due_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING',
    [id, service, dueAt],
  );
  if (isPlanned) await runner.send(transaction, { kind: 'watch', id }, dueAt);
}

/** What a round would run now, or why it could run nothing. */
export async function planFor(transaction: Transaction, service: string): Promise<RoundPlan | Message> {
  const inUse = await versionInUse(transaction, service);
  if (!inUse) return { code: 'watch.obstacle.no-version' };
  const row = await currentGate(transaction, service);
  if (!row?.testSets.length) return { code: 'watch.obstacle.no-gate' };
  const { version, specHash, decision } = inUse;
  const bars = (decision?.rules ?? []).flatMap(({ rule, verdict, result }) => {
    const isWhole = rule.metric === 'pass' && !rule.advisory && !rule.split && !rule.tag && !rule.language;
    const isMet = rule.kind === 'threshold' && isWhole && verdict === 'pass';
    return isMet ? { testSet: rule.testSet, min: rule.min, was: result?.estimate ?? rule.min } : [];
  });
  return { version, specHash, environment: row.gate.environment, testSets: row.testSets, bars };
}

/** By the database's clock, which also decides when a job is due. */
export function timeNow(transaction: Transaction): Promise<Date> {
  return transaction.value('SELECT clock_timestamp()');
}
