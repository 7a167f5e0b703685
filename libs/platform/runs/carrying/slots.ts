import type { Outcome } from '#contracts';
import type { Transaction } from '#database';
import type { Counterparts } from '#rules';
import { caseAt, casesIn, counterparts, positionsBetween } from '../../test-sets/index.ts';
import { isOutdated, type RunRow } from '../entities.ts';
import { answeredIn, answerErased } from '../fragments.ts';
import { carriedOver } from '../starting/carry-over.ts';
import type { PlannedRun } from '../starting/planner.ts';
import type { Slot } from '../stored-attempts.ts';

/** An attempt of the new run, and the earlier one that it takes its answer from. */
export interface CarriedSlot extends Slot {
  fromRun: string;
  fromPosition: number;
  answeredIn: string;
  /** The case has the same expectations too. */
  isSame: boolean;
  isErased: boolean;
  /** Set where its scores stand. Otherwise it is scored anew. */
  outcome?: Outcome;
}

interface Earlier extends Slot, Pick<CarriedSlot, 'answeredIn' | 'isErased'> {
  outcome: Outcome;
  lacksNothing: boolean;
  suitsOtherChecks: boolean;
}

/** Each attempt takes the newest answer to its case as it is, or else the newest to the same input. `line` is newest first. */
export async function slotsToCarry(transaction: Transaction, run: PlannedRun, line: RunRow[]): Promise<CarriedSlot[]> {
  const erased = new Set(
    await transaction.column(`SELECT position FROM ${casesIn('$1')} WHERE erased`, [run.versionId]),
  );
  const slots = new Map<number, CarriedSlot>();
  const keyOf = (position: number, repetition: number): number => position * run.repetitions + repetition - 1;
  const isSettled = (position: number): boolean =>
    positionsBetween(1, run.repetitions + 1).every((repetition) => slots.get(keyOf(position, repetition))?.isSame);
  const byVersion = new Map<string, Counterparts>();

  for (const from of line) {
    if (slots.size === run.progress.counts.total && [...slots.values()].every(({ isSame }) => isSame)) break;
    const today = byVersion.get(from.versionId) ?? (await counterparts(transaction, from.versionId, run.versionId));
    byVersion.set(from.versionId, today);
    const wanted = positionsBetween(0, from.plan.testSetCases).filter((position) => {
      const now = today(position);
      return now?.sameInput && !erased.has(now.position) && !isSettled(now.position);
    });
    const reworded = wanted.filter((position) => !today(position)?.sameDigest);
    for (const earlier of await answeredAttempts(transaction, run, from, wanted, reworded)) {
      const { position = 0, sameDigest: isSame = false } = today(earlier.position) ?? {};
      const { repetition, answeredIn, isErased, outcome } = earlier;
      const taken = slots.get(keyOf(position, repetition));
      if (isSame ? taken?.isSame : taken || !earlier.suitsOtherChecks) continue;
      slots.set(keyOf(position, repetition), {
        position,
        repetition,
        fromRun: from.id,
        fromPosition: earlier.position,
        answeredIn,
        isSame,
        isErased,
        outcome: isSame && earlier.lacksNothing ? outcome : undefined,
      });
    }
  }
  return [...slots.values()];
}

/**
 * Those for which the service may not be called again. An answer that lost a credential was checked before that, and
 * cannot be held against other expectations, which might look for it.
 */
async function answeredAttempts(
  transaction: Transaction,
  run: PlannedRun,
  from: RunRow,
  positions: number[],
  reworded: number[],
): Promise<Earlier[]> {
  if (positions.length === 0) return [];
  const judges = run.progress.judging.identities.map(({ id }) => id);
  const isScoredAlike =
    !isOutdated(from) &&
    from.plan.language === run.plan.language &&
    JSON.stringify(from.plan.classes) === JSON.stringify(run.plan.classes);
  const hasSameJudges = from.progress.judging.identities.every(({ id }) => judges.includes(id));
  return transaction.rows(
    `SELECT position, repetition, outcome, coalesce(${answeredIn('attempts')}, invoked_in) AS "answeredIn",
       ${answerErased('$3')} AS "isErased",
       outcome = 'errored' OR ($6 AND string_to_array(judges, ' ') <@ $7::text[] AND ($8 OR result->>'cause' IS NULL)
         AND ${carriedOver(run)}) AS "lacksNothing",
       position IN (SELECT unnest($5::int[])) AND (SELECT body::text NOT LIKE '%],"scores":[%' FROM answers
         WHERE (run_id, position, repetition) = (attempts.invoked_in, attempts.position, attempts.repetition)) IS TRUE
         AS "suitsOtherChecks"
     FROM attempts, ${caseAt('$2')} WHERE run_id = $1 AND position = ANY($4) AND invoked_in IS NOT NULL`,
    [from.id, from.versionId, from.originId, positions, reworded, isScoredAlike, judges, hasSameJudges],
  );
}
