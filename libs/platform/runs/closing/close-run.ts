import { type RunState, STATE_BY_STOP_REASON, type Stop } from '#contracts';
import type { Transaction } from '#database';
import { announce } from '../../events/index.ts';
import { type CaseFacts, caseGroups, factsAt, positionsBetween } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import { takeInLateScores } from '../late-scores/taking-in.ts';
import type { Lease } from '../../jobs/index.ts';
import { UNFINISHED } from '../queries.ts';
import type { Confirmations } from '../starting/confirmations.ts';
import type { StoredAttempt } from '../stored-attempts.ts';
import { bookRest } from '../unbooked.ts';
import { fillIn } from './fill-in.ts';
import { setAsideKinVerdicts } from './kin-verdicts.ts';
import { RunTally } from './run-tally.ts';

const ATTEMPTS_PER_TRANSACTION = 2000;

/**
 * Accounts for every planned attempt, works out the results from what is stored, and makes the run final. It goes in
 * short transactions, and can be done again from the start if it is cut short.
 */
export async function closeRun(lease: Lease, row: RunRow, confirmations: Confirmations): Promise<void> {
  await takeInLateScores(lease, row);
  // An order to stop that reaches the worker from here on is too late.
  const run = structuredClone(row);
  await lease.database.analyseAfter(run.progress.counts.total, ['attempts', 'answers', 'attempt_texts', 'verdicts']);
  const tally = new RunTally(run, await lease.within((transaction) => caseGroups(transaction, run.versionId)));
  const chosen = run.positions && new Set(run.positions);
  const step = Math.ceil(ATTEMPTS_PER_TRANSACTION / run.repetitions);
  for (let from = 0; from < run.plan.testSetCases; from += step) {
    const positions = positionsBetween(from, from + step).filter((position) => chosen?.has(position) ?? true);
    if (positions.length === 0) continue;
    await lease.within(async (transaction) =>
      account(transaction, run, await factsAt(transaction, run.versionId, positions), tally),
    );
  }

  const { progress, results, metricGroups } = tally.total();
  const stop = run.stop ?? refusalOf(run.plan, progress);
  const state: RunState = stop ? STATE_BY_STOP_REASON[stop.reason] : 'completed';
  await lease.within(async (transaction) => {
    const closed = await transaction.has(
      `WITH taken_in AS (DELETE FROM late_scores WHERE run_id = $1)
       UPDATE runs SET state = $2, stop = $3, progress = $4, results = $5, metric_groups = $6,
         ended_at = coalesce(ended_at, clock_timestamp())
       WHERE id = $1 AND ${UNFINISHED}`,
      [run.id, state, stop, progress, results, JSON.stringify(metricGroups)],
    );
    if (!closed) return;
    await bookRest(transaction, run);
    const { id, evaluationId: evaluation, service, specHash, testSet } = run;
    const event = { run: id, evaluation, service, specHash, testSet, state, stop: stop?.reason };
    announce(transaction, 'run-finished', { ...event, counts: progress.counts });
    await confirmations.add(transaction, evaluation);
  });
}

async function account(transaction: Transaction, run: RunRow, cases: CaseFacts[], tally: RunTally): Promise<void> {
  if (cases.length === 0) return;
  if (run.stop) await fillIn(transaction, run, cases);
  const attempts = await transaction.rows<StoredAttempt>(
    `SELECT position, repetition, outcome, invoked_in AS "invokedIn", judges, metrics, disputed, pending, result
     FROM attempts WHERE run_id = $1 AND position BETWEEN $2 AND $3 ORDER BY position, repetition`,
    [run.id, cases[0]?.position, cases.at(-1)?.position],
  );
  if (attempts.length !== cases.length * run.repetitions) throw new Error(`Run ${run.id} lacks planned attempts.`);
  await setAsideKinVerdicts(transaction, run, attempts);
  for (const [index, facts] of cases.entries())
    tally.add(facts, attempts.slice(index * run.repetitions, (index + 1) * run.repetitions));
}

function refusalOf(plan: RunRow['plan'], progress: RunRow['progress']): Stop | null {
  if (plan.declaredModels.length === 0 || progress.judging.answeredBy.length > 0) return null;
  return { reason: progress.counts.errored === progress.counts.total ? 'no-answers' : 'no-model-reached' };
}
