import { EtterprovError, type TestSetChoice } from '#contracts';
import type { Transaction } from '#database';
import type { Caller } from '../../access/index.ts';
import {
  caseAt,
  findVersion,
  positionsBetween,
  positionsKnownAs,
  positionsOfCases,
  scoringNeeds,
  type ScoringNeeds,
} from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import { findRun } from '../queries.ts';

/** The cases of one run, and what it takes to score them. */
export interface Selection extends Pick<RunRow, 'testSet' | 'versionId' | 'positions'> {
  version: number;
  cases: number;
  unknownIds: string[];
  /** Failed cases that were asked for, and are no longer in the test set. */
  failedGone?: number;
  needs: ScoringNeeds;
}

export async function chosenCases(
  transaction: Transaction,
  chooser: Caller,
  { testSet, cases: named = [], except = [], failedIn }: TestSetChoice,
  pinnedVersion?: number,
  branch?: string,
): Promise<Selection> {
  const { id: versionId, version, cases } = await findVersion(transaction, testSet, pinnedVersion, branch);
  const failed = failedIn ? await failedCases(transaction, chooser, failedIn, { testSet, versionId }) : undefined;
  const found = await positionsKnownAs(transaction, chooser, { testSet, versionId }, named);
  const chosen = failedIn || named.length > 0 ? inOrder([...found.values(), ...(failed?.positions ?? [])]) : null;
  const excepted = await positionsKnownAs(transaction, chooser, { testSet, versionId }, except);
  const leftOut = new Set(excepted.values());
  const positions =
    except.length > 0 ? (chosen ?? positionsBetween(0, cases)).filter((each) => !leftOut.has(each)) : chosen;
  if (positions?.length === 0 && leftOut.size > 0)
    throw new EtterprovError('invalid-request', {}, [{ code: 'runs.refusal.all-left-out', params: { testSet } }]);
  const unknownIds = [...named.filter((id) => !found.has(id)), ...except.filter((id) => !excepted.has(id))];
  return {
    testSet,
    versionId,
    positions,
    version,
    cases,
    unknownIds,
    failedGone: failed?.gone || undefined,
    needs: await scoringNeeds(transaction, versionId, positions),
  };
}

/** All of a run's cases, or the named ones among them. */
export async function casesOfRun(
  transaction: Transaction,
  chooser: Caller,
  run: RunRow,
  named?: string[],
): Promise<Selection> {
  const { testSet, versionId, plan } = run;
  const own = run.positions && new Set(run.positions);
  const found = named && [...(await positionsKnownAs(transaction, chooser, run, named))];
  const chosen = found && new Map(found.filter(([, position]) => own?.has(position) ?? true));
  const positions = chosen ? inOrder([...chosen.values()]) : run.positions;
  return {
    testSet,
    versionId,
    positions,
    version: plan.testSetVersion,
    cases: plan.testSetCases,
    unknownIds: named?.filter((id) => !chosen?.has(id)) ?? [],
    needs: await scoringNeeds(transaction, versionId, positions),
  };
}

function inOrder(positions: number[]): number[] {
  return [...new Set(positions)].toSorted((a, b) => a - b);
}

/** Where the cases that failed in a run stand in a version. Those of another test set are known by their ids. */
async function failedCases(
  transaction: Transaction,
  chooser: Caller,
  runId: string,
  version: { testSet: string; versionId: string },
): Promise<{ positions: number[]; gone: number }> {
  const run = await findRun(transaction, runId);
  const failed = await transaction.rows<{ identity: string; id: string }>(
    `SELECT DISTINCT identity, id FROM attempts, ${caseAt('$2')} WHERE run_id = $1 AND outcome = 'failed'`,
    [runId, run.versionId],
  );
  const ids = failed.map(({ id }) => id);
  const positions =
    run.testSet === version.testSet
      ? [...(await positionsOfCases(transaction, version.versionId, failed)).values()].map((each) => each.position)
      : [...(await positionsKnownAs(transaction, chooser, version, ids)).values()];
  return { positions, gone: failed.length - positions.length };
}
