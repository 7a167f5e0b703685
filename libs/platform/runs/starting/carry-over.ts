import { type Counts, EtterprovError, type Outcome, SETTLED_CAUSES } from '#contracts';
import type { Transaction } from '#database';
import { sum } from '#rules';
import { caseAt } from '../../test-sets/index.ts';
import { lineOf, type RunRow } from '../entities.ts';
import { findRun } from '../queries.ts';
import type { PlannedRun } from './planner.ts';

/** A condition on the parent's `attempts` joined with their `cases`: that the attempt lacks nothing. */
export function carriedOver({ plan }: PlannedRun): string {
  const { mode, outdated = false, afterTrouble = false } = plan.derivation ?? {};
  const retries = plan.replaySafe && (mode === 'retry-errors' || afterTrouble);
  return `CASE WHEN outcome = 'errored' THEN ${!retries}
    WHEN result->>'cause' = ANY('{${SETTLED_CAUSES.join()}}') THEN ${!outdated && mode !== 'judge-again'}
    ELSE ${!outdated} AND attempts.metrics ?& (cases.metrics || '{pass}')
      AND NOT (${mode === 'judge-again'} AND judges <> '') END`;
}

/** Copies into a derived run the attempts of its parent that lack nothing, and counts them. */
export async function carryOver(transaction: Transaction, run: PlannedRun): Promise<Counts> {
  const carried = await transaction.rows<{ outcome: Outcome; count: number }>(
    `WITH carried AS (
       INSERT INTO attempts (run_id, position, repetition, outcome, invoked_in, scored_in, judges, metrics, result, disputed)
       SELECT $1, position, repetition, outcome, invoked_in, scored_in, judges, attempts.metrics, result, disputed
       FROM attempts, ${caseAt('$3')}
       WHERE run_id = $2 AND ($4::int[] IS NULL OR position = ANY($4)) AND ${carriedOver(run)}
       RETURNING outcome
     ) SELECT outcome, count(*)::int FROM carried GROUP BY outcome`,
    [run.id, run.derivedFrom, run.versionId, run.positions],
  );
  const counts = { ...run.progress.counts };
  for (const { outcome, count } of carried) counts[outcome] = count;
  if (run.plan.derivation) run.plan.derivation.carried = sum(carried.map(({ count }) => count));
  return counts;
}

/** A completed run that lacks nothing is not worth deriving from. */
export function refuseIfNothingLeft(counts: Counts): void {
  if (counts.passed + counts.failed + counts.unscored + counts.errored === counts.total)
    throw new EtterprovError('nothing-to-derive');
}

/** Two runs that fill in the same one would each make its missing attempts. So would one that has carried from its line. */
export async function refuseSecondContinuation(transaction: Transaction, parent: RunRow): Promise<void> {
  const { id, originId, branch } = parent;
  await transaction.rows('SELECT FROM runs WHERE id = $1 FOR NO KEY UPDATE', [id]);
  const [carrier] = await transaction.column<string>(
    `SELECT id FROM runs WHERE carried_origin = $1 AND id = origin_id AND seq > (SELECT seq FROM runs WHERE id = $2)
       AND (branch IS NULL OR branch = $3) ORDER BY seq DESC LIMIT 1`,
    [lineOf(parent), originId, branch],
  );
  const run = (await findRun(transaction, id)).continuedBy ?? carrier;
  if (run) throw new EtterprovError('already-continued', { run }, [], { run });
}

/** Call it after inserting the derived run, whose foreign key keeps the parent from expiring meanwhile. */
export async function refuseIfExpired(transaction: Transaction, { id }: { id: string }): Promise<void> {
  if (await transaction.has('SELECT FROM runs WHERE id = $1 AND texts_erased_at IS NOT NULL', [id]))
    throw new EtterprovError('texts-erased');
}
