import { Injectable, type OnModuleInit } from '@nestjs/common';
import {
  EtterprovError,
  Id,
  LiveAnswerQuery,
  type LiveAnswerView,
  Name,
  NewLiveAnswers,
  type Page,
  parse,
  parseField,
  type TakenAnswers,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { type Caller, demand, may } from '../../access/index.ts';
import { auditHoldoutRead, auditLiveRead } from '../../audit/index.ts';
import { toPage } from '../../http/index.ts';
import { Schedules } from '../../jobs/index.ts';
import { currentTask, findService } from '../../services/index.ts';
import { bytesOf, firstRows, PAGE_BYTES } from '../../setup/index.ts';
import { findAlarm } from '../alarms/queries.ts';
import { Intake } from './intake.ts';
import { expireLiveAnswers, KEPT_ANSWERS, liveAnswerView, type LiveRow } from './stored-answers.ts';

const NO_ANSWERS = { outcome: undefined, from: 0, to: 0 };

/** What services have answered in use. */
@Injectable()
export class LiveAnswers implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly intake: Intake,
    private readonly schedules: Schedules,
  ) {}

  onModuleInit(): void {
    this.schedules.add('Expiry of live answers', async (tenant, isStopping) => {
      while (!isStopping() && (await this.database.inTenant(tenant, expireLiveAnswers)));
      await this.database.scrub();
    });
  }

  /** Takes all of them or none. It throws `overloaded`, with `retryAfter` in its details, where they must be sent again later. */
  async take(caller: Caller, service: string, answers: NewLiveAnswers['answers']): Promise<TakenAnswers> {
    // One of our own runs is calling the service, so these are answers to test cases.
    return this.receive(caller, service, { answers: currentTask() ? [] : answers });
  }

  /** As `take`, for the body of a request. */
  async receive(caller: Caller, service: string, request: NewLiveAnswers): Promise<TakenAnswers> {
    demand(caller, 'report');
    const { answers } = parse(NewLiveAnswers, request);
    return this.intake.take(caller.tenant, parseField('service', Name, service), answers);
  }

  /** The last to come is first. */
  async list(caller: Caller, service: string, query: LiveAnswerQuery = {}): Promise<Page<LiveAnswerView>> {
    demand(caller, 'view-live');
    const { limit, cursor, outcome, helpful, alarm } = parse(LiveAnswerQuery, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      const behind = alarm ? ((await findAlarm(transaction, service, alarm)).facts.answers ?? NO_ANSWERS) : undefined;
      const { rows, isCut } = await firstRows<LiveRow>(
        transaction,
        `${KEPT_ANSWERS} AND seq BETWEEN $2 AND $3 AND outcome = coalesce($4, outcome)
         AND ($5::boolean IS NULL OR helpful = $5) AND ($7 OR NOT is_locked) ORDER BY seq DESC LIMIT $6`,
        [
          service,
          behind?.from ?? 0,
          Math.min(behind?.to ?? Number.MAX_SAFE_INTEGER, cursor ? Number(cursor) - 1 : Infinity),
          outcome ?? behind?.outcome,
          helpful,
          limit + 1,
          may(caller, 'view-holdout'),
        ],
        bytesOf('exchange', 'scoring'),
        PAGE_BYTES,
      );
      await auditReading(transaction, caller, service, rows);
      return toPage(rows, limit, 'seq', (row) => liveAnswerView(caller, row), isCut);
    });
  }

  async get(caller: Caller, service: string, key: string): Promise<LiveAnswerView> {
    demand(caller, 'view-live');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      const [row] = Id.safeParse(key).success
        ? await transaction.rows<LiveRow>(`${KEPT_ANSWERS} AND key = $2`, [service, key])
        : [];
      if (!row || (row.isLocked && !may(caller, 'view-holdout'))) throw new EtterprovError('live-answer-not-found');
      await auditReading(transaction, caller, service, [row]);
      return liveAnswerView(caller, row);
    });
  }
}

async function auditReading(transaction: Transaction, caller: Caller, service: string, rows: LiveRow[]): Promise<void> {
  if (rows.length > 0) await auditLiveRead(transaction, caller, { service });
  if (rows.some(({ isLocked }) => isLocked)) await auditHoldoutRead(transaction, caller, { service });
}
