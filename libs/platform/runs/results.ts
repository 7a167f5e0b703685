import { type FindOptionsWhere, In, IsNull } from 'typeorm';
import type { MetricValues } from '#contracts';
import type { Transaction } from '#database';
import { RunRow } from './entities.ts';
import { answeredIn } from './fragments.ts';
import { given, newestRuns } from './queries.ts';
import type { Slot } from './stored-attempts.ts';

export type RunFilter = Partial<Pick<RunRow, 'service' | 'specHash' | 'testSet' | 'environment'>>;

/**
 * The runs that gates, comparisons and overviews read: the main line's completed ones of a whole test set. No other run
 * hides one of these, however much newer it is.
 */
function readable(filter: RunFilter): FindOptionsWhere<RunRow> {
  return { ...given(filter), state: 'completed', positions: IsNull(), branch: IsNull() };
}

/** Newest first. */
export function completedRuns(transaction: Transaction, filter: RunFilter, limit?: number): Promise<RunRow[]> {
  return newestRuns(transaction, readable(filter), limit);
}

/** The same condition in SQL, for a reader that narrows them further. */
export const READABLE = `state = 'completed' AND positions IS NULL AND branch IS NULL`;

/** Two rounds' worth, where each needed its drop confirmed. */
const SCHEDULED_RUNS_READ = 6;

/**
 * Oldest first, with those of branches. Any run can count against a pass, unless its spec changed while it ran. A watch
 * adds runs without end, so of those only the newest in each state are read, with the first on each test set version, the `kept`, and
 * any that was continued or carried from.
 */
export async function evidenceRuns(
  transaction: Transaction,
  filter: Required<RunFilter>,
  kept: string[] = [],
): Promise<RunRow[]> {
  const ids = await transaction.column<string>(
    `WITH alike AS (
       SELECT id, seq, version_id, state, origin_id, carried_origin, coalesce((SELECT kind = 'watch' FROM series WHERE id = series_id), false) AS scheduled
       FROM runs WHERE (service, spec_hash, test_set, environment) = ($1, $2, $3, $4)
     ) SELECT id FROM (
       SELECT id, origin_id, scheduled, row_number() OVER (PARTITION BY scheduled, state ORDER BY seq DESC) AS age,
         row_number() OVER (PARTITION BY scheduled, version_id, state ORDER BY seq) AS place FROM alike
     ) AS ranked WHERE NOT scheduled OR age <= ${SCHEDULED_RUNS_READ} OR place = 1 OR id = ANY($5)
       OR id IN (SELECT origin_id FROM alike WHERE NOT scheduled) OR origin_id IN (SELECT carried_origin FROM alike)`,
    [filter.service, filter.specHash, filter.testSet, filter.environment, kept],
  );
  const runs =
    ids.length === 0 ? [] : await transaction.table(RunRow).find({ where: { id: In(ids) }, order: { seq: 'ASC' } });
  return runs.filter(({ stop }) => stop?.reason !== 'spec-changed');
}

export interface AttemptOutline extends Slot {
  /** The run in which the service was called. */
  answer: string | null;
  errored: boolean;
  judges: string[];
  metrics: MetricValues;
}

/** A run's saved scores, in the test set's order. Most attempts score alike, so they are read in groups. */
export async function attemptResults(
  transaction: Transaction,
  { id, carriedOrigin }: RunRow,
): Promise<AttemptOutline[]> {
  const groups = await transaction.rows<
    Omit<AttemptOutline, 'position' | 'judges'> & { judges: string; positions: number[] }
  >(
    `SELECT repetition, coalesce(CASE WHEN $2 THEN ${answeredIn('attempts')} END, invoked_in) AS answer,
       outcome = 'errored' AS errored, judges, metrics,
       to_json(array_agg(position)) AS positions
     FROM attempts WHERE run_id = $1 GROUP BY 1, 2, 3, 4, 5`,
    [id, carriedOrigin !== null],
  );
  const attempts: AttemptOutline[] = [];
  for (const { positions, repetition, answer, errored, metrics, ...group } of groups) {
    const judges = group.judges ? group.judges.split(' ') : [];
    for (const position of positions) attempts.push({ position, repetition, answer, errored, judges, metrics });
  }
  return attempts.sort((a, b) => a.position - b.position || a.repetition - b.repetition);
}
