import { setImmediate } from 'node:timers/promises';
import type { Outcome, Stop } from '#contracts';
import { fromJsonList, jsonList } from '#database';
import { addSpending, type Books, books, HAS_OWN_CAP } from '../../model-policy/index.ts';
import { columnsOf } from '../../setup/index.ts';
import type { RunRow } from '../entities.ts';
import { UNFINISHED } from '../queries.ts';
import type { AttemptTexts, SavedAnswer, Slot, StoredAttempt } from '../stored-attempts.ts';
import { takeUnbooked } from '../unbooked.ts';
import type { ActiveRun } from './active-run.ts';
import type { Meter } from './meter.ts';
import { type Lease, WHILE_HELD } from '../../jobs/index.ts';

interface Batch {
  answers: (Slot & { run: string; body: SavedAnswer | null })[];
  attempts: (StoredAttempt & { run: string; texts: AttemptTexts; verdicts: string })[];
}

/** Without a cap, nothing depends on the books being exact, and adding to them is a third of a write's work. */
const BOOKING_MS = 250;

const INSERTS = `
  answered AS (
    INSERT INTO answers (run_id, position, repetition, body)
    SELECT * FROM unnest($3::uuid[], $4::int[], $5::int[], ${fromJsonList('$6')}) WHERE ${WHILE_HELD}
    ON CONFLICT (run_id, position, repetition) DO UPDATE SET body = excluded.body
  ), attempted AS (
    INSERT INTO attempts (run_id, position, repetition, outcome, invoked_in, scored_in, judges, metrics, result,
                          disputed, pending)
    SELECT * FROM unnest($7::uuid[], $8::int[], $9::int[], $10::text[], $11::uuid[], $7::uuid[], $12::text[],
                         ${fromJsonList('$13')}::jsonb[], ${fromJsonList('$14')},
                         $19::bool[], $20::bool[]) WHERE ${WHILE_HELD}
  ), explained AS (
    INSERT INTO attempt_texts (run_id, position, repetition, body)
    SELECT * FROM unnest($7::uuid[], $8::int[], $9::int[], ${fromJsonList('$15')}) WHERE ${WHILE_HELD}
  ), judged AS (
    INSERT INTO verdicts (key, run_id, position, repetition)
    SELECT unnest(string_to_array(keys, ' '))::uuid, run_id, position, repetition
    FROM unnest($7::uuid[], $8::int[], $9::int[], $21::text[]) AS slot (run_id, position, repetition, keys) WHERE ${WHILE_HELD}
  )`;

const PROGRESS = `
    UPDATE runs SET progress = (${fromJsonList('$17')})[array_position($16, id)],
                    stop = coalesce(stop, (${fromJsonList('$18')})[array_position($16, id)])
    WHERE id = ANY($16::uuid[]) AND ${UNFINISHED} AND ${WHILE_HELD}`;

const WRITE_BATCH = `${INSERTS}, written AS (${PROGRESS} RETURNING id, stop, ${HAS_OWN_CAP} AS "hasCap")`;
const WRITE_AND_BOOK = `${INSERTS}, ${addSpending('$22', WHILE_HELD)},
  written AS (${PROGRESS} RETURNING id, stop, ${books('totalled')} AS books)`;

interface Written {
  id: string;
  stop: Stop | null;
}

/** The parameters of `WRITE_BATCH` from $3 on, which hold a column each. */
function parametersFor({ answers, attempts }: Batch, runs: RunRow[]): unknown[] {
  return [
    ...columnsOf(answers, 'run', 'position', 'repetition'),
    ...columnsOf(answers, 'body').map(jsonList),
    ...columnsOf(attempts, 'run', 'position', 'repetition', 'outcome', 'invokedIn', 'judges'),
    ...columnsOf(attempts, 'metrics', 'result', 'texts').map(jsonList),
    ...columnsOf(runs, 'id'),
    ...columnsOf(runs, 'progress', 'stop').map(jsonList),
    ...columnsOf(attempts, 'disputed', 'pending', 'verdicts'),
  ];
}

/**
 * Saves what an evaluation's attempts produce. All that arrives while one write is under way goes into the next,
 * together with the progress that it adds up to. Each write also renews the lease, and brings back any order to stop.
 * Under a cap each also books the spending, and brings back what the tenant has spent.
 */
export class Recorder {
  private batch: Batch = { answers: [], attempts: [] };
  private current: Promise<void> = Promise.resolve();
  private next?: Promise<void>;
  private bookingDue = 0;

  constructor(
    private readonly lease: Lease,
    private runs: ActiveRun[],
    private readonly meter: Meter,
  ) {}

  /** Null marks the attempt as started. */
  saveAnswer({ row }: ActiveRun, { position, repetition }: Slot, answer: SavedAnswer | null): Promise<void> {
    this.batch.answers.push({ run: row.id, position, repetition, body: answer });
    return this.flush();
  }

  /** `verdicts` are the keys under which the verdicts in its texts can be reused. */
  async saveAttempt(
    { row, watch }: ActiveRun,
    attempt: StoredAttempt,
    texts: AttemptTexts,
    verdicts: string[] = [],
  ): Promise<Outcome> {
    const { position, outcome, metrics } = attempt;
    this.batch.attempts.push({ ...attempt, run: row.id, texts, verdicts: verdicts.join(' ') });
    row.progress.counts[outcome]++;
    watch?.add(position, metrics);
    await this.flush();
    return outcome;
  }

  /** Saves the run's progress for the last time, so that no later write undoes what closing it adds. */
  async letGo(run: ActiveRun): Promise<void> {
    this.bookingDue = 0;
    await this.flush();
    this.runs = this.runs.filter((each) => each !== run);
    await this.current;
  }

  /** Resolves when all that was added before is committed. After one write has failed, every later one does. */
  flush(): Promise<void> {
    return (this.next ??= this.writeNext());
  }

  private async writeNext(): Promise<void> {
    await Promise.all([this.current, setImmediate()]);
    this.next = undefined;
    await (this.current = this.write());
    // The write after this one is sent first, so that the database works while those who waited go on.
    await setImmediate();
  }

  private async write(): Promise<void> {
    for (const { row, troubles } of this.runs) row.progress.trouble = troubles.trouble;
    const rows = this.runs.map(({ row }) => row);
    const { batch } = this;
    this.batch = { answers: [], attempts: [] };
    const isBooking = this.meter.hasCap || performance.now() >= this.bookingDue;
    const saved = await (isBooking ? this.writeAndBook(batch, rows) : this.writeOnly(batch, rows));
    // The caps and any order to stop must be known before the next call is paid for.
    if (!saved) return this.write();
    for (const { id, stop } of saved) if (stop) this.runs.find(({ row }) => row.id === id)?.stop(stop);
  }

  private async writeAndBook(batch: Batch, rows: RunRow[]): Promise<Written[] | undefined> {
    this.bookingDue = performance.now() + BOOKING_MS;
    const spending = takeUnbooked(rows);
    const values = [...parametersFor(batch, rows), spending];
    const saved = await this.lease.write<Written & { books: Books }>('write-and-book', WRITE_AND_BOOK, values);
    if (saved?.[0]) this.meter.learn(saved[0].books);
    return saved;
  }

  /** Gives nothing where a cap has just been set, so that the books are read next. */
  private async writeOnly(batch: Batch, rows: RunRow[]): Promise<Written[] | undefined> {
    const values = parametersFor(batch, rows);
    const saved = await this.lease.write<Written & { hasCap: boolean }>('write-batch', WRITE_BATCH, values);
    if (!saved?.[0]?.hasCap) return saved;
    this.bookingDue = 0;
    return undefined;
  }
}
