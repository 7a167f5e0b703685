import { Injectable } from '@nestjs/common';
import {
  enforceLimit,
  EtterprovError,
  HistoryQuery,
  type LiveSettings,
  nestingOf,
  NewWatch,
  parse,
  type WatchHistory,
  type WatchView,
} from '#contracts';
import { Database, type Transaction } from '#database';
import type { Message } from '#i18n';
import { DAY_MS, problemsWithLive } from '#rules';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { latestVersions } from '../rubrics/index.ts';
import { SeriesRunner } from '../runs/index.ts';
import { findService, lockService, refuseIfArchived, versionInUse } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { AlarmLine } from './alarms/raising.ts';
import { historyOf } from './history.ts';
import { LiveJudging } from './live/judging.ts';
import { findWatch, lockWatch, proposalsGoTo, type Watch } from './queries.ts';
import { nextTime, planRound, problemsWithSchedule, timeNow } from './tests/schedule.ts';
import { watchView } from './watch-view.ts';

/** How each published service is watched. */
@Injectable()
export class Watches {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly runner: SeriesRunner,
    private readonly judging: LiveJudging,
  ) {}

  async get(caller: Caller, service: string): Promise<WatchView> {
    demand(caller, 'view');
    return this.view(caller, service);
  }

  /** A part that is left out is turned off. Answers that are kept stay for their time. */
  async save(caller: Caller, service: string, request: NewWatch): Promise<WatchView> {
    demand(caller, 'manage-gates');
    enforceLimit(this.configuration.settings.limits, 'nesting', nestingOf(request));
    const { basedOn, ...settings } = parse(NewWatch, request, 'invalid-watch');
    const { live, schedule, timeZone } = settings;
    const problems = [
      ...(await problemsWithSchedule(settings)),
      ...(live ? await this.problemsWith(caller, service, live) : []),
    ];
    if (problems.length > 0) throw new EtterprovError('invalid-watch', {}, problems);
    if (live) live.testSet = proposalsGoTo(service, live);

    await this.database.inTenant(caller.tenant, async (transaction) => {
      await lockService(transaction, service);
      const before = await findWatch(transaction, service);
      const revision = before?.revision ?? 0;
      if ((basedOn ?? revision) !== revision) throw new EtterprovError('edited-meanwhile');
      await transaction.rows(
        `INSERT INTO watches (service, settings, days, language, saved_by) VALUES ($1, $2, coalesce($3, 1), $4, $5)
         ON CONFLICT (tenant, service) DO UPDATE SET settings = $2, days = coalesce($3, watches.days), language = $4,
           saved_by = $5, saved_at = now(), revision = watches.revision + 1`,
        [service, settings, live?.days, caller.language ?? this.configuration.settings.language, caller.actor],
      );
      await (live ? goOnLive(transaction, service, live, before) : stopLive(transaction, service));
      if (schedule === undefined) await new AlarmLine(transaction, service, 'tests').end();
      // What is expected may quote anything, and the log cannot be erased.
      const details = { schedule, timeZone, live: live && { ...live, expected: Object.keys(live.expected) } };
      await audit(transaction, caller, { action: 'watch-saved', subject: { service }, details });
      if (before?.settings.schedule === schedule && before?.settings.timeZone === timeZone) return;
      await planRound(transaction, this.runner, service, await nextTime(settings, await timeNow(transaction)));
    });
    return this.view(caller, service);
  }

  async testNow(caller: Caller, service: string): Promise<WatchView> {
    demand(caller, 'run');
    await this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      await refuseIfArchived(transaction, { service });
      const watch = (await findWatch(transaction, service)) && (await lockWatch(transaction, service));
      if (watch?.settings.schedule === undefined) throw new EtterprovError('no-schedule', { service });
      await audit(transaction, caller, { action: 'watch-tests-asked', subject: { service } });
      await planRound(transaction, this.runner, service, await timeNow(transaction));
    });
    this.runner.wake();
    return this.view(caller, service);
  }

  async history(caller: Caller, service: string, query: HistoryQuery = {}): Promise<WatchHistory> {
    demand(caller, 'view');
    const { days } = parse(HistoryQuery, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      const now = await timeNow(transaction);
      return historyOf(transaction, service, new Date(now.getTime() - days * DAY_MS), now);
    });
  }

  private async problemsWith({ tenant }: Caller, service: string, live: LiveSettings): Promise<Message[]> {
    const { rubrics = [] } = live.expected;
    const { known, inUse } = await this.database.inTenant(tenant, async (transaction) => {
      await findService(transaction, service);
      return { known: await latestVersions(transaction, rubrics), inUse: await versionInUse(transaction, service) };
    });
    const unknown = rubrics.filter((name) => !known.some(({ rubric }) => rubric === name));
    return [
      ...problemsWithLive(live),
      ...unknown.map((rubric): Message => ({
        code: 'errors.rubric-not-found',
        params: { rubric },
        at: { path: 'live.expected.rubrics' },
      })),
      ...(await this.judging.whyNoJudge(tenant, service, live, inUse?.specHash)),
    ];
  }

  private view(caller: Caller, service: string): Promise<WatchView> {
    return this.database.inTenant(caller.tenant, (transaction) => watchView(transaction, caller, service));
  }
}

async function goOnLive(
  transaction: Transaction,
  service: string,
  { share }: LiveSettings,
  before?: Watch,
): Promise<void> {
  const from = before?.settings.live?.share;
  if (!from) await transaction.rows('UPDATE watches SET heard_at = now() WHERE service = $1', [service]);
  if (from !== undefined && share > from) {
    const earlier = before?.shareRaised;
    const raised = {
      at: Date.now(),
      from: earlier && earlier.at > Date.now() - DAY_MS ? Math.min(from, earlier.from) : from,
    };
    await transaction.rows('UPDATE watches SET share_raised = $2 WHERE service = $1', [service, raised]);
  }
  if (share === 0) await new AlarmLine(transaction, service, 'live').end(({ subject }) => subject === 'silent');
}

/** Answers that still wait have nothing to be scored against. */
async function stopLive(transaction: Transaction, service: string): Promise<void> {
  await transaction.rows(`UPDATE live_answers SET outcome = 'not-sampled' WHERE service = $1 AND outcome = 'waiting'`, [
    service,
  ]);
  await transaction.rows('UPDATE watches SET sums = NULL WHERE service = $1', [service]);
  await new AlarmLine(transaction, service, 'live').end();
}
