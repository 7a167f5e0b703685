import { setImmediate } from 'node:timers/promises';
import type { Outcome, Stop } from '#contracts';
import { addSpending, type Books, books } from '../../model-policy/index.ts';
import { UNFINISHED } from '../queries.ts';
import type { AttemptTexts, SavedAnswer, Slot, StoredAttempt } from '../stored-attempts.ts';
import type { ActiveRun } from './active-run.ts';
import type { Meter } from './meter.ts';
import { type Lease, WHILE_HELD } from '../lease.ts';

/** Rows, as an array for each column. */
class Columns {
  readonly values: unknown[][];

  constructor(width: number) {
    this.values = Array.from({ length: width }, () => []);
  }

  add(...row: unknown[]): void {
    for (const [index, column] of this.values.entries()) column.push(row[index]);
  }
}

class Batch {
  readonly answers = new Columns(4);
  readonly attempts = new Columns(9);
  readonly texts = new Columns(4);
}

const WRITE_BATCH = `
  answered AS (
    INSERT INTO answers (run_id, position, repetition, body)
    SELECT * FROM unnest($3::uuid[], $4::int[], $5::int[], $6::json[]) WHERE ${WHILE_HELD}
    ON CONFLICT (run_id, position, repetition) DO UPDATE SET body = excluded.body
  ), attempted AS (
    INSERT INTO attempts (run_id, position, repetition, outcome, invoked_in, scored_in, judges, metrics, result)
    SELECT * FROM unnest(
      $7::uuid[], $8::int[], $9::int[], $10::text[], $11::uuid[], $12::uuid[], $13::text[], $14::jsonb[], $15::json[]
    ) WHERE ${WHILE_HELD}
  ), explained AS (
    INSERT INTO attempt_texts (run_id, position, repetition, body)
    SELECT * FROM unnest($16::uuid[], $17::int[], $18::int[], $19::json[]) WHERE ${WHILE_HELD}
  ), ${addSpending('$23', WHILE_HELD)}, written AS (
    UPDATE runs SET progress = ($21::json[])[array_position($20, id)],
                    stop = coalesce(stop, ($22::json[])[array_position($20, id)])
    WHERE id = ANY($20::uuid[]) AND ${UNFINISHED} AND ${WHILE_HELD}
    RETURNING id, stop, ${books('totalled')} AS books
  )`;

/**
 * Saves what an evaluation's attempts produce. All that arrives while one write is under way goes into the next,
 * together with the progress and the spending that it adds up to. Each write also renews the lease, and brings back any
 * order to stop and what the tenant has spent.
 */
export class Recorder {
  private batch = new Batch();
  private current: Promise<void> = Promise.resolve();
  private next?: Promise<void>;

  constructor(
    private readonly lease: Lease,
    private runs: ActiveRun[],
    private readonly meter: Meter,
  ) {}

  /** Null marks the attempt as started. */
  saveAnswer({ row }: ActiveRun, { position, repetition }: Slot, answer: SavedAnswer | null): Promise<void> {
    this.batch.answers.add(row.id, position, repetition, answer && JSON.stringify(answer));
    return this.flush();
  }

  async saveAttempt({ row, watch }: ActiveRun, attempt: StoredAttempt, texts: AttemptTexts): Promise<Outcome> {
    const { position, repetition, outcome, invokedIn, judges, metrics, result } = attempt;
    const key = [row.id, position, repetition];
    this.batch.attempts.add(
      ...key,
      outcome,
      invokedIn,
      row.id,
      judges,
      JSON.stringify(metrics),
      JSON.stringify(result),
    );
    this.batch.texts.add(...key, JSON.stringify(texts));
    row.progress.counts[outcome]++;
    watch?.add(position, metrics);
    await this.flush();
    return outcome;
  }

  /** Saves the run's progress for the last time, so that no later write undoes what closing it adds. */
  async letGo(run: ActiveRun): Promise<void> {
    await this.flush();
    this.runs = this.runs.filter((each) => each !== run);
    await this.current;
  }

  /** Resolves when all that was added before is committed. After one write has failed, every later one does. */
  flush(): Promise<void> {
    this.next ??= this.current.then(async () => {
      await setImmediate();
      this.next = undefined;
      this.current = this.write();
      return this.current;
    });
    return this.next;
  }

  private async write(): Promise<void> {
    const { answers, attempts, texts } = this.batch;
    this.batch = new Batch();
    const runs = new Columns(3);
    for (const { row } of this.runs)
      runs.add(row.id, JSON.stringify(row.progress), row.stop && JSON.stringify(row.stop));
    const values = [...[answers, attempts, texts, runs].flatMap((columns) => columns.values), this.meter.takeUnsaved()];

    const saved = await this.lease.write<{ id: string; stop: Stop | null; books: Books }>(
      'write-batch',
      WRITE_BATCH,
      values,
    );
    // The caps and any order to stop must be heard of before the next call is paid for.
    if (!saved) return this.write();
    if (saved[0]) this.meter.learn(saved[0].books);
    for (const { id, stop } of saved) if (stop) this.runs.find(({ row }) => row.id === id)?.stop(stop);
  }
}
