import { Injectable, type OnModuleInit } from '@nestjs/common';
import { fromJsonList, jsonList, type Transaction } from '#database';
import type { Lease } from '../../jobs/index.ts';
import { MeteredCalls } from '../../model-policy/index.ts';
import { latestVersions, rubricsAt } from '../../rubrics/index.ts';
import { SeriesRunner } from '../../runs/index.ts';
import { RELEASES, versionInUse } from '../../services/index.ts';
import { firstRows, PAGE_BYTES, bytesOf } from '../../setup/index.ts';
import { AlarmLine } from '../alarms/raising.ts';
import { lockWatch, type Watch, WATCHES } from '../queries.ts';
import { asksJudge, type Judged, LiveJudging, type Task } from './judging.ts';
import { propose } from './proposing.ts';
import { KEPT_ANSWERS, type LiveRow } from './stored-answers.ts';
import { addToSums } from './sums.ts';

/** A crash costs at most one step's calls, and the monthly cap is read before each step. */
const ANSWERS_A_STEP = { judged: 16, checked: 500 };

/** The pause after a step that scored nothing doubles from a second up to this. */
const LONGEST_PAUSE_MS = 60_000;
/** After this many, an answer that the judge fails on while it scores later ones gets no score. */
const MOST_TRIES = 3;
/** A judge that is away for less than this wakes nobody. */
const PATIENCE = `interval '15 minutes'`;

interface Step extends Omit<Task, 'tenant' | 'signal'> {
  version?: number;
  since: Date | null;
  rows: LiveRow[];
}

/** Scores a service's waiting answers. Each step goes to the back of the queue, so that a busy service holds up no other series. */
@Injectable()
export class LiveScoring implements OnModuleInit {
  constructor(
    private readonly runner: SeriesRunner,
    private readonly judging: LiveJudging,
    private readonly meteredCalls: MeteredCalls,
  ) {}

  onModuleInit(): void {
    this.runner.register('live-answers', (lease) => this.advance(lease));
  }

  private async advance(lease: Lease): Promise<'done'> {
    const step = await lease.within((transaction) => nextStep(transaction, lease.id));
    if (!step) return 'done';
    const { tenant, signal } = lease;
    const judged = await this.judging.judge({ ...step, tenant, signal }, step.rows);
    const { service } = step.watch;
    if (judged.usage.length > 0)
      await this.meteredCalls.record(tenant, { service, purpose: 'judges', ledger: judged.usage });
    await lease.within(async (transaction) => {
      const watch = await lockWatch(transaction, service);
      await save(transaction, watch, step, judged);
      const pause = signal.aborted ? 0 : await holdBack(transaction, step, judged);
      await this.runner.send(
        transaction,
        { kind: 'live-answers', id: watch.id },
        pause > 0 ? new Date(Date.now() + pause) : undefined,
      );
    });
    return 'done';
  }
}

/** Where nothing waits, it notes under the watch's lock that the next answer must send a job. */
async function nextStep(transaction: Transaction, id: string): Promise<Step | undefined> {
  const watch = await transaction.one<Watch>(`${WATCHES} WHERE id = $1 FOR NO KEY UPDATE`, [id]);
  const { service } = watch;
  const { live } = watch.settings;
  const { rows } = await firstRows<LiveRow>(
    transaction,
    `${KEPT_ANSWERS} AND outcome = 'waiting' ORDER BY tries, seq LIMIT $2`,
    [service, !live ? 0 : asksJudge(live) ? ANSWERS_A_STEP.judged : ANSWERS_A_STEP.checked],
    bytesOf('exchange'),
    PAGE_BYTES,
  );
  if (!live || rows.length === 0) {
    await transaction.rows('UPDATE watches SET is_scoring = false WHERE id = $1', [id]);
    await new AlarmLine(transaction, service, 'live').end(({ subject }) => subject === 'stalled');
    return undefined;
  }
  const { version, specHash } = (await versionInUse(transaction, service)) ?? {};
  const rubrics = await rubricsAt(transaction, await latestVersions(transaction, live.expected.rubrics ?? []));
  const { since, stuck } = await transaction.one<{ since: Date | null; stuck: string[] }>(
    `SELECT (SELECT greatest(max(published_at), max((withdrawal ->> 'withdrawnAt')::timestamptz)) FROM ${RELEASES}
             WHERE service = $1 HAVING count(*) > 1) AS since,
       ARRAY(SELECT key::text FROM live_answers AS held WHERE key = ANY($2) AND tries >= ${MOST_TRIES}
         AND EXISTS (SELECT FROM live_answers WHERE service = $1 AND seq > held.seq AND outcome = 'passed')) AS stuck`,
    [service, rows.map(({ key }) => key)],
  );
  return { watch, live, rubrics, version, specHash, since, stuck, rows };
}

/** An answer that was erased or given up meanwhile is left out. */
async function save(
  transaction: Transaction,
  watch: Watch,
  { live, version, rubrics, since }: Step,
  { scored }: Judged,
): Promise<void> {
  if (scored.length === 0) return;
  const { service } = watch;
  const keys = await transaction.column<string>(
    `WITH saved AS (
       UPDATE live_answers SET outcome = given.outcome, scoring = given.scoring
       FROM unnest($2::uuid[], $3::text[], $4::boolean[], ${fromJsonList('$5')}) AS given (key, outcome, simulated, scoring)
       WHERE live_answers.key = given.key AND live_answers.outcome = 'waiting'
       RETURNING given.key, given.outcome, given.simulated, at
     ), counted AS (
       INSERT INTO live_days AS old (service, day, passed, failed, unscored, simulated)
       SELECT $1, (at AT TIME ZONE 'UTC')::date, count(*) FILTER (WHERE outcome = 'passed'),
         count(*) FILTER (WHERE outcome = 'failed'), count(*) FILTER (WHERE outcome = 'unscored'), bool_or(simulated)
       FROM saved GROUP BY 2
       ON CONFLICT (tenant, service, day) DO UPDATE SET passed = old.passed + excluded.passed,
         failed = old.failed + excluded.failed, unscored = old.unscored + excluded.unscored,
         simulated = old.simulated OR excluded.simulated
     ) SELECT key FROM saved`,
    [
      service,
      scored.map(({ key }) => key),
      scored.map(({ outcome }) => outcome),
      scored.map(({ simulated }) => simulated),
      jsonList(scored.map(({ scoring }) => scoring)),
    ],
  );
  const isSaved = new Set(keys);
  const saved = scored.filter(({ key }) => isSaved.has(key));
  if (saved.length === 0) return;
  await propose(
    transaction,
    service,
    live,
    'failed',
    saved.filter(({ outcome }) => outcome === 'failed'),
  );
  const basis = { live, version, since, rubrics: rubrics.map((each) => `${each.rubric} ${each.version}`) };
  const sums = await addToSums(new AlarmLine(transaction, service, 'live'), watch.sums, saved, basis);
  await transaction.rows('UPDATE watches SET sums = $2 WHERE service = $1', [service, sums]);
}

/** Sends the answers that got no verdict to the back. Gives how long to pause. */
async function holdBack(
  transaction: Transaction,
  { watch, version }: Step,
  { scored, heldBack }: Judged,
): Promise<number> {
  const line = new AlarmLine(transaction, watch.service, 'live');
  const { tries, since, isOverdue } = await transaction.one<{
    tries: number;
    since: Date | null;
    isOverdue: boolean | null;
  }>(
    `WITH held AS (UPDATE live_answers SET tries = tries + 1 WHERE key = ANY($1) RETURNING tries, received_at)
     SELECT coalesce(min(tries), 0) AS tries, min(received_at) AS since, min(received_at) < now() - ${PATIENCE} AS "isOverdue" FROM held`,
    [heldBack.map(({ row }) => row.key)],
  );
  const isAnyHeld = await transaction.has(
    `SELECT FROM live_answers WHERE service = $1 AND outcome = 'waiting' AND tries > 0 LIMIT 1`,
    [watch.service],
  );
  if (!isAnyHeld) await line.end(({ subject }) => subject === 'stalled');
  if (scored.length > 0) return 0;
  const reasons = heldBack[0]?.reasons ?? [];
  // A cap or a lack of judges does not pass by itself, as an outage may.
  if (since && (isOverdue || !reasons[0]?.code.startsWith('models.')))
    await line.raise({ kind: 'could-not-run', subject: 'stalled', since, facts: { version, reasons } });
  return Math.min(LONGEST_PAUSE_MS, 1000 * 2 ** Math.min(tries - 1, 10));
}
