import { rereads } from '#contracts';
import type { Transaction } from '#database';
import type { Caller } from '../access/index.ts';
import { answerErased, ATTEMPTS, findRun, type RunRow, RUNS } from '../runs/index.ts';
import { caseAt, shownTo } from '../test-sets/index.ts';
import { judgedOn } from './topics.ts';

/** More than people label of one run. */
const MOST_ANSWERS = 5000;

/** Runs that only judge or score the same answers again share the sample of the run that first had them all. */
export async function sampledRun(transaction: Transaction, run: RunRow): Promise<RunRow> {
  if (!run.derivedFrom || !rereads(run.plan.derivation)) return run;
  const parent = await findRun(transaction, run.derivedFrom);
  return parent.positions?.length === run.positions?.length ? sampledRun(transaction, parent) : run;
}

/**
 * Puts a run's judged answers in a random order, once, so that nobody can draw again for easier ones. Each case gives
 * one repetition, since the statistics count cases. The sample is held until the transaction ends.
 */
export async function drawSample(transaction: Transaction, run: RunRow, topic: string): Promise<void> {
  await transaction.rows('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [`etterprov sample ${run.id}`]);
  await transaction.rows(
    `INSERT INTO sampled_answers (run_id, topic, rank, invoked_in, position, repetition)
     SELECT $1, $4, row_number() OVER (), invoked_in, position, repetition FROM (
       SELECT invoked_in, position, repetition
       FROM (
         SELECT DISTINCT ON (position) position, repetition, invoked_in, outcome, judges, result FROM ${ATTEMPTS}
         WHERE run_id = $1 ORDER BY position, outcome = 'errored', random()
       ) AS attempts, ${caseAt('$2')}
       WHERE ${judgedOn('$4')} ORDER BY random() LIMIT $3
     ) AS drawn
     WHERE NOT EXISTS (SELECT FROM sampled_answers WHERE (run_id, topic) = ($1, $4))`,
    [run.id, run.versionId, MOST_ANSWERS, topic],
  );
}

/** An SQL condition on a row of `cases` and the position of its answer in the run `$1`: the caller can read both. */
export function readableBy(caller: Caller, position: string): string {
  return `${shownTo(caller)} AND NOT cases.erased AND EXISTS (
    SELECT FROM ${RUNS} WHERE runs.id = $1 AND texts_erased_at IS NULL AND NOT ${answerErased('runs.origin_id', position)})`;
}

/** SQL for the answers of a drawn sample that are left for the caller. `$1` is the run, `$2` its cases and `$3` the topic. */
export function leftFor(caller: Caller): string {
  return `sampled_answers AS sampled, ${caseAt('$2', 'sampled.position')}
    WHERE (run_id, topic) = ($1, $3) AND verdict IS NULL AND ${readableBy(caller, 'sampled.position')}`;
}

export function sampleProgress(
  transaction: Transaction,
  run: RunRow,
  topic: string,
  actor?: string,
): Promise<{ drawn: number; labelled: number; labelledByYou: number }> {
  return transaction.one(
    `SELECT count(*)::int AS drawn, count(verdict)::int AS labelled,
       (count(verdict) FILTER (WHERE shown_to = $2))::int AS "labelledByYou"
     FROM sampled_answers WHERE (run_id, topic) = ($1, $3)`,
    [run.id, actor, topic],
  );
}
