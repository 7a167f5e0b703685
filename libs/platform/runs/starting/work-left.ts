import type { Transaction } from '#database';
import { caseAt } from '../../test-sets/index.ts';
import { slotsToCarry } from '../carrying/slots.ts';
import { newestLine } from '../carrying/source.ts';
import { carriedOver } from './carry-over.ts';
import type { PlannedRun } from './planner.ts';

/** The attempts that a run has to make, and those of them that need an answer from the service. */
export async function workLeft(
  transaction: Transaction,
  run: PlannedRun,
): Promise<{ attempts: number; answers: number }> {
  const { total } = run.progress.counts;
  if (run.plan.carried) {
    const slots = await slotsToCarry(transaction, run, await newestLine(transaction, run));
    return { attempts: total - slots.filter(({ outcome }) => outcome).length, answers: total - slots.length };
  }
  if (!run.derivedFrom) return { attempts: total, answers: total };
  return transaction.one(
    `SELECT count(*)::int AS attempts, count(*) FILTER (WHERE invoked_in IS NULL)::int AS answers
     FROM attempts, ${caseAt('$2')}
     WHERE run_id = $1 AND ($3::int[] IS NULL OR position = ANY($3)) AND NOT (${carriedOver(run)})`,
    [run.derivedFrom, run.versionId, run.positions],
  );
}
