import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  type Case,
  enforceLimit,
  EtterprovError,
  type LiveAnswer,
  type LiveSettings,
  nestingOf,
  type Score,
  type TakenAnswers,
} from '#contracts';
import { Database, fromJsonList, jsonList, type Transaction } from '#database';
import { translate } from '#i18n';
import { liveCase, type LiveExchange, Masker } from '#rules';
import { Checker } from '../../judging/index.ts';
import { SeriesRunner } from '../../runs/index.ts';
import { findService, refuseIfArchived, SERVICES } from '../../services/index.ts';
import { Configuration } from '../../setup/index.ts';
import { LOCKED_QUESTIONS, questionOf, tenantSalt } from '../../test-sets/index.ts';
import { lockWatch, type Watch, WATCHES } from '../queries.ts';
import { propose } from './proposing.ts';
import { sampled, shareFor } from './sampling.ts';
import type { LiveRow } from './stored-answers.ts';

const DAY_MS = 86_400_000;
/** Each holds its answers in memory, and a connection while it writes. */
const MOST_REQUESTS_AT_ONCE = 64;
const RETRY_SECONDS = { busy: 1, behind: 30 };

/** `asked` is not masked, and is never stored. */
type Kept = Omit<LiveRow, 'seq'> & { asked: Case };

/** Stores the answers that are sampled or have feedback, masked. It replies once they are committed, and asks no judge. */
@Injectable()
export class Intake {
  private readonly writing = new Map<string, number>();

  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly checker: Checker,
    private readonly runner: SeriesRunner,
  ) {}

  /** `areDrawn` says that the caller has taken the sample. */
  async take(tenant: string, service: string, answers: LiveAnswer[], { areDrawn = false } = {}): Promise<TakenAnswers> {
    for (const answer of answers) this.refuseIfTooLarge(answer);
    const { watch, live } = await this.watchOf(tenant, service);
    const now = Date.now();
    const inTime = answers.filter(({ at }) => !at || Date.parse(at) > now - live.days * DAY_MS);
    const picked = inTime.flatMap((answer) => {
      const { key, isSampled } = sampled(watch.seed, String(answer.id), areDrawn ? 1 : shareFor(answer, watch, live));
      return isSampled || answer.feedback ? { answer, key, isSampled } : [];
    });

    if (picked.length > 0)
      await this.unlessBusy(tenant, async () => {
        const kept = new Map<string, Kept>();
        for (const { answer, key, isSampled } of picked) {
          if (kept.has(key) && !answer.feedback) continue;
          kept.set(key, {
            key,
            at: new Date(Math.min(now, answer.at ? Date.parse(answer.at) : now)),
            outcome: isSampled ? 'waiting' : 'not-sampled',
            helpful: answer.feedback?.helpful ?? null,
            simulated: answer.simulated ?? false,
            isLocked: false,
            asked: liveCase(live, { input: answer.input }),
            ...(await this.masked(tenant, watch, live, answer, isSampled)),
          });
          if (kept.size % 20 === 0) await setImmediate();
        }
        await this.database.inTenant(tenant, (transaction) => this.store(transaction, service, [...kept.values()]));
        this.runner.wake();
      });
    return { received: answers.length, kept: picked.length, tooOld: answers.length - inTime.length };
  }

  private refuseIfTooLarge({ input, output, sources, feedback }: LiveAnswer): void {
    const { limits } = this.configuration.settings;
    enforceLimit(limits, 'nesting', nestingOf(input));
    const passages = (sources ?? []).flatMap((source) =>
      typeof source === 'string' ? source : [source.id, source.text],
    );
    const texts = [
      typeof input === 'string' ? input : JSON.stringify(input),
      output,
      feedback?.comment ?? '',
      ...passages,
    ];
    enforceLimit(
      limits,
      'answerBytes',
      texts.reduce((bytes, text) => bytes + Buffer.byteLength(text), 0),
    );
  }

  /** In one round trip, since most requests store nothing. */
  private async watchOf(tenant: string, service: string): Promise<{ watch: Watch; live: LiveSettings }> {
    const [watch] = await this.database.onceInTenant<Watch>(tenant, {
      name: 'find-watch',
      text: `${WATCHES} WHERE service = $1 AND EXISTS (SELECT FROM ${SERVICES} WHERE name = $1 AND archived IS NULL)`,
      values: [service],
    });
    if (watch?.settings.live) return { watch, live: watch.settings.live };
    await this.database.inTenant(tenant, async (transaction) => {
      await findService(transaction, service);
      await refuseIfArchived(transaction, { service });
    });
    throw new EtterprovError('no-watch', { service });
  }

  private async unlessBusy(tenant: string, work: () => Promise<void>): Promise<void> {
    const count = (change: number): unknown => this.writing.set(tenant, (this.writing.get(tenant) ?? 0) + change);
    if ((this.writing.get(tenant) ?? 0) >= MOST_REQUESTS_AT_ONCE) throw overloaded('busy');
    count(1);
    await work().finally(() => count(-1));
  }

  /** A mask would hide the very number that a check looks for, so where one is used, the checks that need no judge come first. */
  private async masked(
    tenant: string,
    { language: masksIn }: Watch,
    live: LiveSettings,
    { id, input, output, sources, refused, model, language, feedback }: LiveAnswer,
    isSampled: boolean,
  ): Promise<Pick<Kept, 'exchange' | 'comment' | 'scoring'>> {
    const answer = { text: output, sources: sources ?? undefined, refused: refused ?? undefined };
    const written: LiveExchange = { id: String(id), input, answer, language: language ?? undefined };
    const masker = new Masker((kind) => translate(masksIn, `watch.mask.${kind}`));
    const exchange = { ...masker.json(written), model: model ?? undefined };
    const isChanged = isSampled && masker.hasMasked;
    const comment = masker.json(feedback?.comment ?? null);
    if (!isChanged) return { exchange, comment, scoring: null };

    const answered = { testCase: liveCase(live, written), answers: [answer], form: { type: 'text' as const } };
    const scores = await this.checker.check(tenant, answered, new AbortController().signal);
    return { exchange, comment, scoring: { scores: scores.flatMap(withoutTexts), identities: [] } };
  }

  private async store(transaction: Transaction, service: string, kept: Kept[]): Promise<void> {
    const { id, isScoring, settings } = await lockWatch(transaction, service);
    if (!settings.live) throw new EtterprovError('no-watch', { service });
    await markLocked(transaction, kept);
    const column = (name: keyof Kept): unknown[] => kept.map((answer) => answer[name]);
    // Only feedback changes an answer that is known, and nothing brings back one that was erased.
    const changed = await transaction.rows<
      Pick<Kept, 'key' | 'outcome' | 'helpful' | 'simulated'> & { isNew: boolean }
    >(
      `INSERT INTO live_answers AS old (service, key, at, outcome, helpful, simulated, is_locked, exchange, comment, scoring)
       SELECT $1, * FROM unnest($2::uuid[], $3::timestamptz[], $4::text[], $5::boolean[], $6::boolean[], $7::boolean[],
         ${fromJsonList('$8')}, ${fromJsonList('$9')}, ${fromJsonList('$10')})
       ON CONFLICT (key) DO UPDATE SET helpful = excluded.helpful, 
         comment = coalesce(excluded.comment, CASE WHEN excluded.helpful = old.helpful THEN old.comment END)
       WHERE excluded.helpful IS NOT NULL AND old.exchange IS NOT NULL
         AND (excluded.helpful IS DISTINCT FROM old.helpful OR excluded.comment::text <> coalesce(old.comment::text, ''))
       RETURNING key, outcome, helpful, simulated, xmax = 0 AS "isNew"`,
      [
        service,
        ...(['key', 'at', 'outcome', 'helpful', 'simulated', 'isLocked'] as const).map(column),
        ...(['exchange', 'comment', 'scoring'] as const).map((name) => jsonList(column(name))),
      ],
    );
    const hasNewWork = changed.some(({ isNew, outcome }) => isNew && outcome === 'waiting');
    if (hasNewWork && (await this.isBehind(transaction, service, changed.length))) throw overloaded('behind');

    const unhelpful = new Set(changed.flatMap(({ key, helpful }) => (helpful === false ? key : [])));
    await propose(
      transaction,
      service,
      settings.live,
      'unhelpful',
      kept.filter(({ key }) => unhelpful.has(key)),
    );
    if (!hasNewWork) return;
    await transaction.rows('UPDATE watches SET is_scoring = true, heard_at = now() WHERE service = $1', [service]);
    if (!isScoring) await this.runner.send(transaction, { kind: 'live-answers', id });
  }

  /** Whether as many as the limit allows were waiting before these. */
  private isBehind(transaction: Transaction, service: string, added: number): Promise<boolean> {
    return transaction.has(`SELECT FROM live_answers WHERE service = $1 AND outcome = 'waiting' OFFSET $2 LIMIT 1`, [
      service,
      this.configuration.settings.limits.waitingAnswers + added - 1,
    ]);
  }
}

/** A service may report the calls that our own runs make to it, and so send the holdout's questions back. */
async function markLocked(transaction: Transaction, kept: Kept[]): Promise<void> {
  const salt = await tenantSalt(transaction);
  const questions = kept.map(({ asked }) => questionOf(salt, asked));
  const locked = await transaction.column<string>(`SELECT question FROM ${LOCKED_QUESTIONS} WHERE question = ANY($1)`, [
    questions,
  ]);
  for (const [index, answer] of kept.entries()) answer.isLocked = locked.includes(questions[index] ?? '');
}

function overloaded(why: keyof typeof RETRY_SECONDS): EtterprovError {
  const retryAfter = RETRY_SECONDS[why];
  return new EtterprovError('overloaded', { seconds: retryAfter }, [{ code: `watch.overloaded.${why}` }], {
    retryAfter,
  });
}

/** A finding may quote a part of what is masked, so only its result is kept. */
function withoutTexts(score: Score): Score[] {
  if (score.status === 'pending') return [];
  const { evaluator, step, deciding } = score;
  const result =
    score.status === 'scored'
      ? { status: score.status, value: score.value, passed: score.passed }
      : { status: score.status };
  const quotes = score.reason?.params !== undefined;
  return [
    { evaluator, step, deciding, ...result, reason: quotes ? { code: 'watch.notice.before-masking' } : score.reason },
  ];
}
