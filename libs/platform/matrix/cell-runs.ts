import { IsNull } from 'typeorm';
import { isFinal } from '#contracts';
import type { Transaction } from '#database';
import { promptVersionOf } from '#rules';
import { nextJudge } from '../judging/index.ts';
import { evidenceRuns, isOutdated, newestRuns, type RunRow } from '../runs/index.ts';
import type { Cell, MatrixPlan } from './entities.ts';

type Setting = Pick<MatrixPlan, 'service' | 'environment' | 'judge' | 'judgeParameters'>;

/** All that speak of the cell, oldest first. None is picked among them, so a lucky one cannot be. */
export async function evidenceOf(transaction: Transaction, setting: Setting, cell: Cell): Promise<RunRow[]> {
  const { service, environment } = setting;
  const runs = await evidenceRuns(transaction, {
    service,
    environment,
    specHash: cell.specHash,
    testSet: cell.testSet,
  });
  return runs.filter(
    (run) => !run.positions && !run.branch && run.versionId === cell.versionId && isJudgedAlike(run, setting, cell),
  );
}

export interface EarlierRuns {
  /** The newest completed one. */
  completed?: RunRow;
  isUnderWay: boolean;
  /** Whatever came of them. */
  count: number;
}

export async function earlierRuns(transaction: Transaction, setting: Setting, cell: Cell): Promise<EarlierRuns> {
  const { service, environment } = setting;
  const where = { service, environment, specHash: cell.specHash, versionId: cell.versionId, positions: IsNull() };
  const all = await newestRuns(transaction, { ...where, branch: IsNull() });
  const alike = all.filter((run) => isJudgedAlike(run, setting, cell));
  return {
    completed: alike.find(({ state }) => state === 'completed'),
    isUnderWay: alike.some(({ state }) => !isFinal(state)),
    count: all.length,
  };
}

export function isCompleted({ state }: RunRow): boolean {
  return state === 'completed';
}

function isJudgedAlike(run: RunRow, { judge, judgeParameters }: Setting, cell: Cell): boolean {
  const {
    plan,
    progress: { judging },
  } = run;
  if (isOutdated(run)) return false;
  if (!cell.isJudged) return true;
  if (!plan.asksJudge) return judging.enabled;
  const graded = judging.identities.filter(({ host }) => !host);
  if (graded.length === 0) return plan.judge === judge || nextJudge(judging)?.model === judge;
  return graded.every(
    ({ model, promptVersion, parameters }) =>
      model === judge && promptVersion === promptVersionOf(plan) && parameters === judgeParameters,
  );
}
