import { WatchSettings, type WatchView } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { type Caller, reasonFor } from '../access/index.ts';
import { findService, versionInUse } from '../services/index.ts';
import { OVERDUE } from './alarms/silence.ts';
import { findWatch } from './queries.ts';
import { planFor } from './tests/schedule.ts';

export async function watchView(transaction: Transaction, caller: Caller, service: string): Promise<WatchView> {
  await findService(transaction, service);
  const {
    settings = WatchSettings.parse({}),
    revision = 0,
    savedBy = null,
    savedAt,
  } = (await findWatch(transaction, service)) ?? {};
  const plan = await planFor(transaction, service);
  const state = await transaction.one<{
    dueAt: Date | null;
    isTesting: boolean | null;
    isOverdue: boolean | null;
    testedAt: Date | null;
    waiting: number;
    lastAt: Date | null;
  }>(
    `SELECT due_at AS "dueAt", due_at <= now() AS "isTesting", ${OVERDUE} AS "isOverdue",
           (SELECT max(ended_at) FROM watch_rounds WHERE service = $1) AS "testedAt",
           (SELECT count(*)::int FROM live_answers WHERE service = $1 AND outcome = 'waiting') AS waiting,
           (SELECT max(at) FROM live_answers WHERE service = $1) AS "lastAt"
         FROM (SELECT) AS one LEFT JOIN watch_rounds ON service = $1 AND ended_at IS NULL`,
    [service],
  );
  const obstacles: Message[] = 'testSets' in plan ? [] : [plan];
  if (state.isOverdue) obstacles.push({ code: 'watch.obstacle.overdue' });
  return {
    service,
    ...settings,
    revision,
    savedBy,
    savedAt: savedAt?.toISOString() ?? null,
    version: (await versionInUse(transaction, service))?.version ?? null,
    nextTestsAt: (!state.isTesting && state.dueAt?.toISOString()) || null,
    isTesting: state.isTesting ?? false,
    lastTestsAt: state.testedAt?.toISOString() ?? null,
    obstacles: obstacles.map((obstacle) => reasonFor(caller, obstacle)),
    waiting: state.waiting,
    lastAnswerAt: state.lastAt?.toISOString() ?? null,
  };
}
