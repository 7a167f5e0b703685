import { EtterprovError } from '#contracts';
import type { Transaction } from '#database';
import { columnsOf } from '../../setup/index.ts';
import { findRun } from '../queries.ts';
import { comesFrom, savedAnswer, savedTexts } from '../fragments.ts';
import type { PlannedRun } from '../starting/planner.ts';
import { type CarriedSlot, slotsToCarry } from './slots.ts';
import { newestLine, underWay } from './source.ts';

/** Holds the run's line until the transaction ends, and enters in its plan and counts what it takes from there. */
export async function settleCarried(transaction: Transaction, run: PlannedRun): Promise<CarriedSlot[]> {
  const { carried } = run.plan;
  if (!carried) return [];
  await transaction.rows(
    `SELECT FROM runs WHERE ${comesFrom('$1')} AND ended_at IS NOT NULL ORDER BY seq DESC FOR NO KEY UPDATE`,
    [run.carriedOrigin],
  );
  const line = await newestLine(transaction, run);
  if (line.some(({ textsErasedAt }) => textsErasedAt)) throw new EtterprovError('texts-erased');
  // Another run has ended since this one was planned.
  if (line[0]?.id !== carried.from) throw underWay(line[0] ?? (await findRun(transaction, carried.from)));

  const slots = await slotsToCarry(transaction, run, line);
  for (const { outcome } of slots) if (outcome) run.progress.counts[outcome]++;
  Object.assign(carried, { answers: slots.length, rescored: slots.filter(({ outcome }) => !outcome).length });
  return slots;
}

/**
 * Attempts and texts are found by position, which an edit moves, so the run gets copies. Call it after inserting the
 * run, whose foreign key keeps its cases from being erased meanwhile.
 */
export async function copyCarried(transaction: Transaction, run: PlannedRun, slots: CarriedSlot[]): Promise<void> {
  if (slots.length === 0) return;
  await transaction.rows(
    `WITH slots AS MATERIALIZED (
       SELECT slot.*, earlier.* FROM unnest($2::int[], $3::uuid[], $4::int[], $5::int[], $6::uuid[], $7::bool[], $8::bool[])
         AS slot (place, from_run, from_position, from_repetition, answered_in, is_erased, stands),
       LATERAL (SELECT position, repetition, outcome, invoked_in, scored_in, judges, metrics, result, disputed FROM attempts
         WHERE (run_id, position, repetition) = (from_run, from_position, from_repetition) OFFSET 0) AS earlier
     ), noted AS (
       INSERT INTO carried_answers (run_id, position, repetition, answered_in) SELECT $1, place, repetition, answered_in FROM slots
     ), gone AS (
       INSERT INTO erased_answers (origin_id, position) SELECT DISTINCT $1::uuid, place FROM slots WHERE is_erased
     ), answered AS (
       INSERT INTO answers (run_id, position, repetition, body)
       SELECT $1, place, repetition, ${savedAnswer('slots')} FROM slots WHERE NOT is_erased
     ), explained AS (
       INSERT INTO attempt_texts (run_id, position, repetition, body)
       SELECT $1, place, repetition, body FROM slots, LATERAL (SELECT ${savedTexts('slots')} AS body OFFSET 0) AS texts
       WHERE stands AND body IS NOT NULL
     )
     INSERT INTO attempts (run_id, position, repetition, outcome, invoked_in, scored_in, judges, metrics, result, disputed)
     SELECT $1, place, repetition, outcome, $1, $1, judges, metrics, result, disputed FROM slots WHERE stands`,
    [
      run.id,
      ...columnsOf(slots, 'position', 'fromRun', 'fromPosition', 'repetition', 'answeredIn', 'isErased'),
      slots.map(({ outcome }) => outcome !== undefined),
    ],
  );
}
