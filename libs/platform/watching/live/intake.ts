import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  enforceLimit,
  EtterprovError,
  type LiveAnswer,
  type LiveSettings,
  nestingOf,
  type Score,
  type TakenAnswers,
} from '#contracts';
import { Database } from '#database';
import { type AnsweredCase, DAY_MS, liveCase } from '#rules';
import { Checker } from '../../judging/index.ts';
import { SeriesRunner } from '../../runs/index.ts';
import { findService, refuseIfArchived, SERVICES } from '../../services/index.ts';
import { Configuration } from '../../setup/index.ts';
import { type Watch, WATCHES } from '../queries.ts';
import { masked } from './masking.ts';
import { RequestLimit } from './overload.ts';
import { sampled, shareFor } from './sampling.ts';
import { bytesOfAnswer } from './size.ts';
import { type Kept, store } from './storing.ts';

/** Each holds its answers in memory, and a connection while it writes. */
const MOST_REQUESTS_AT_ONCE = 64;

/** `isLocked` is for a question that is already masked, and so would not be known as a holdout case's. */
export type Incoming = LiveAnswer & { isLocked?: boolean };

export interface LiveWatch {
  watch: Watch;
  live: LiveSettings;
}

/** Stores the answers that are sampled or have feedback, masked. It replies once they are committed, and asks no judge. */
@Injectable()
export class Intake {
  private readonly writing = new RequestLimit(MOST_REQUESTS_AT_ONCE);

  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly checker: Checker,
    private readonly runner: SeriesRunner,
  ) {}

  async take(tenant: string, service: string, answers: LiveAnswer[]): Promise<TakenAnswers> {
    for (const answer of answers) this.refuseIfTooLarge(answer);
    const [watched] = await this.watchesOf(tenant, [service]);
    return this.keep(tenant, watched ?? (await this.refuseUnwatched(tenant, service)), answers);
  }

  /** Those that take live answers. In one round trip, since most requests store nothing. */
  async watchesOf(tenant: string, services: string[]): Promise<LiveWatch[]> {
    const watches = await this.database.onceInTenant<Watch>(tenant, {
      name: 'find-watches',
      text: `${WATCHES} WHERE service IN (SELECT name FROM ${SERVICES} WHERE name = ANY($1) AND archived IS NULL)`,
      values: [services],
    });
    return watches.flatMap((watch) => (watch.settings.live ? { watch, live: watch.settings.live } : []));
  }

  /** For answers that are within the limits. `areDrawn` says that the caller has taken the sample. */
  async keep(
    tenant: string,
    { watch, live }: LiveWatch,
    answers: Incoming[],
    { areDrawn = false } = {},
  ): Promise<TakenAnswers> {
    const now = Date.now();
    const inTime = answers.filter(({ at }) => !at || Date.parse(at) > now - live.days * DAY_MS);
    const picked = inTime.flatMap((answer) => {
      const { key, isSampled } = sampled(watch.seed, String(answer.id), areDrawn ? 1 : shareFor(answer, watch, live));
      return isSampled || answer.feedback ? { answer, key, isSampled } : [];
    });

    if (picked.length > 0)
      await this.writing.within(tenant, async () => {
        const kept = new Map<string, Kept>();
        const check = (answered: AnsweredCase): Promise<Score[]> =>
          this.checker.check(tenant, answered, new AbortController().signal);
        for (const { answer, key, isSampled } of picked) {
          if (kept.has(key) && !answer.feedback) continue;
          kept.set(key, {
            key,
            at: new Date(Math.min(now, answer.at ? Date.parse(answer.at) : now)),
            outcome: isSampled ? 'waiting' : 'not-sampled',
            helpful: answer.feedback?.helpful ?? null,
            simulated: answer.simulated ?? false,
            isLocked: answer.isLocked ?? false,
            asked: liveCase(live, { input: answer.input }),
            ...(await masked(watch, live, answer, isSampled ? check : undefined)),
          });
          if (kept.size % 20 === 0) await setImmediate();
        }
        await this.save(tenant, watch.service, [...kept.values()]);
      });
    return { received: answers.length, kept: picked.length, tooOld: answers.length - inTime.length };
  }

  private async save(tenant: string, service: string, kept: Kept[]): Promise<void> {
    const isSent = await this.database.inTenant(tenant, async (transaction) => {
      const id = await store(transaction, service, kept, this.configuration.settings.limits.waitingAnswers);
      if (id) await this.runner.send(transaction, { kind: 'live-answers', id });
      return id !== undefined;
    });
    if (isSent) this.runner.wake();
  }

  private refuseIfTooLarge(answer: LiveAnswer): void {
    const { limits } = this.configuration.settings;
    enforceLimit(limits, 'nesting', nestingOf(answer.input));
    enforceLimit(limits, 'answerBytes', bytesOfAnswer(answer));
  }

  private async refuseUnwatched(tenant: string, service: string): Promise<never> {
    await this.database.inTenant(tenant, async (transaction) => {
      await findService(transaction, service);
      await refuseIfArchived(transaction, { service });
    });
    throw new EtterprovError('no-watch', { service });
  }
}
