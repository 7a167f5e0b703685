import { type FindOptionsWhere, In, IsNull, Not } from 'typeorm';
import { DELIBERATE_STOPS, type MetricValues } from '#contracts';
import type { Transaction } from '#database';
import { RunRow } from './entities.ts';
import { given, newestRuns } from './queries.ts';
import type { Slot } from './stored-attempts.ts';

export type RunFilter = Partial<Pick<RunRow, 'service' | 'specHash' | 'testSet' | 'environment'>>;

/**
 * The runs that gates, comparisons and overviews read: completed ones of a whole test set. No other run hides one of
 * these, however much newer it is.
 */
function readable(filter: RunFilter): FindOptionsWhere<RunRow> {
  return { ...given(filter), state: 'completed', positions: IsNull() };
}

/** Newest first. */
export function completedRuns(transaction: Transaction, filter: RunFilter, limit?: number): Promise<RunRow[]> {
  return newestRuns(transaction, readable(filter), limit);
}

/**
 * Also those whose results can count against a pass: any that someone stopped, from the moment of the order, and any
 * that was left running or interrupted while a later one completed. Oldest first.
 */
export async function evidenceRuns(transaction: Transaction, filter: RunFilter): Promise<RunRow[]> {
  const where = [readable(filter), { ...readable(filter), state: Not(In(['completed', 'failed'])) }];
  const runs = await transaction.table(RunRow).find({ where, order: { seq: 'ASC' } });
  const lastCompleted = runs.findLastIndex(({ state }) => state === 'completed');
  return runs.filter(({ stop }, index) =>
    index <= lastCompleted ? stop?.reason !== 'spec-changed' : stop && DELIBERATE_STOPS.includes(stop.reason),
  );
}

export interface AttemptOutline extends Slot {
  /** The run in which the service was called. */
  answer: string | null;
  judges: string[];
  metrics: MetricValues;
}

/** A run's saved scores, in the test set's order. Most attempts score alike, so they are read in groups. */
export async function attemptResults(transaction: Transaction, { id }: RunRow): Promise<AttemptOutline[]> {
  const groups = await transaction.rows<
    Omit<AttemptOutline, 'position' | 'judges'> & { judges: string; positions: number[] }
  >(
    `SELECT repetition, invoked_in AS answer, judges, metrics, to_json(array_agg(position)) AS positions
     FROM attempts WHERE run_id = $1 GROUP BY 1, 2, 3, 4`,
    [id],
  );
  const attempts: AttemptOutline[] = [];
  for (const { positions, repetition, answer, metrics, ...group } of groups) {
    const judges = group.judges ? group.judges.split(' ') : [];
    for (const position of positions) attempts.push({ position, repetition, answer, judges, metrics });
  }
  return attempts.sort((a, b) => a.position - b.position || a.repetition - b.repetition);
}

/** When a spec's first run began to give results, and the test set versions that it has been run on. */
export async function runHistory(
  transaction: Transaction,
  service: string,
  specHash: string,
): Promise<{ testSet: string; versionId: string; startedAt: Date }[]> {
  return transaction.rows(
    `SELECT test_set AS "testSet", version_id AS "versionId", min(started_at) AS "startedAt" FROM runs
     WHERE service = $1 AND spec_hash = $2 AND started_at IS NOT NULL GROUP BY 1, 2 ORDER BY 3`,
    [service, specHash],
  );
}
