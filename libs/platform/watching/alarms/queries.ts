import { type AlarmView, EtterprovError, Id } from '#contracts';
import type { Transaction } from '#database';
import { type Message, roundedResult } from '#i18n';
import { type Caller, reasonFor } from '../../access/index.ts';
import type { AlarmFacts } from './raising.ts';

export interface AlarmRow extends Pick<AlarmView, 'id' | 'service' | 'source' | 'kind' | 'acknowledgement'> {
  seq: string;
  facts: AlarmFacts;
  since: Date;
  raisedAt: Date;
  endedAt: Date | null;
}

export const ALARMS = `SELECT id, seq, service, source, kind, facts, since, raised_at AS "raisedAt", ended_at AS "endedAt",
  acknowledgement FROM alarms`;

export async function findAlarm(transaction: Transaction, service: string, id: string): Promise<AlarmRow> {
  const [row] = Id.safeParse(id).success
    ? await transaction.rows<AlarmRow>(`${ALARMS} WHERE id = $1 AND service = $2`, [id, service])
    : [];
  if (!row) throw new EtterprovError('alarm-not-found');
  return row;
}

/** Those that were raised or lasted in the period, oldest first. */
export function alarmsBetween(transaction: Transaction, service: string, from: Date, to: Date): Promise<AlarmRow[]> {
  return transaction.rows<AlarmRow>(
    `${ALARMS} WHERE service = $1 AND raised_at <= $3 AND coalesce(ended_at >= $2, true) ORDER BY raised_at, seq`,
    [service, from, to],
  );
}

export function alarmView(caller: Pick<Caller, 'language'>, row: AlarmRow): AlarmView {
  const { id, service, kind, source, acknowledgement } = row;
  const { version, testSet, rate, runs = [], baselineRun, reasons = [], simulated = false } = row.facts;
  return {
    id,
    service,
    kind,
    source,
    message: reasonFor(caller, messageOf(row)).message,
    reasons: reasons.map((reason) => reasonFor(caller, reason)),
    version,
    testSet,
    rate,
    runs,
    baselineRun,
    hasAnswers: row.facts.answers !== undefined,
    simulated,
    since: row.since.toISOString(),
    raisedAt: row.raisedAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
    acknowledgement,
  };
}

export function messageOf({ kind, source, facts: { rate, version = 0, testSet = '' } }: AlarmRow): Message {
  if (kind === 'could-not-run') return { code: `watch.alarm.could-not-run.${source}` };
  const figures = rate && { ...rate, now: roundedResult(rate.now, rate.was) };
  return { code: `watch.alarm.${kind}`, params: { version, testSet, ...figures } };
}
