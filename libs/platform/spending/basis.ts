import { rereads, USUAL_CONCURRENCY } from '#contracts';
import type { Transaction } from '#database';
import { sum } from '#rules';
import { ATTEMPTS, findRun, type PlannedRun, type RunRow, RUNS } from '../runs/index.ts';

const LATEST_RUNS = 100;
const SAMPLED_ATTEMPTS = 1000;

/** A run that was stopped with fewer calls than this says too little. */
const LEAST_CALLS = 5;

export type EndedRun = Pick<RunRow, 'id' | 'specHash' | 'testSet' | 'state' | 'plan' | 'progress'> & {
  runMs: number | null;
};

/** An earlier run to work an estimate out from. */
export interface Basis {
  run: RunRow;
  /** The attempts that its usage is for. */
  answered: number;
  /** For one attempt. */
  scoringMs: number;
}

/** Newest first. One that carries answers over, or only judges or scores again, is left out: its usage is not for its attempts. */
export async function endedRuns(transaction: Transaction, service: string): Promise<EndedRun[]> {
  const runs = await transaction.rows<EndedRun>(
    `SELECT id, spec_hash AS "specHash", test_set AS "testSet", state, plan, progress,
       (extract(epoch FROM ended_at - started_at) * 1000)::float AS "runMs" FROM ${RUNS}
     WHERE service = $1 AND ended_at IS NOT NULL AND carried_origin IS NULL ORDER BY seq DESC LIMIT ${LATEST_RUNS}`,
    [service],
  );
  const answeredCalls = ({ progress }: EndedRun): number =>
    sum(progress.usage.answers.map(({ calls, unmetered = 0 }) => calls - unmetered));
  return runs.filter(
    (run) =>
      !rereads(run.plan.derivation) &&
      (run.state === 'completed'
        ? run.progress.counts.errored < run.progress.counts.total
        : answeredCalls(run) >= LEAST_CALLS),
  );
}

/** The one that is most like the planned run. Its models count most, since they decide how much is written. */
export function mostAlike(runs: EndedRun[], { plan, specHash, testSet }: PlannedRun): EndedRun | undefined {
  const likenesses = [
    (run: EndedRun) => String(run.plan.declaredModels) === String(plan.declaredModels),
    (run: EndedRun) => run.testSet === testSet,
    (run: EndedRun) => run.specHash === specHash,
    (run: EndedRun) => run.plan.asksJudge || !plan.asksJudge,
    (run: EndedRun) => run.state === 'completed',
  ];
  return likenesses.reduce((left, isAlike) => (left.some(isAlike) ? left.filter(isAlike) : left), runs)[0];
}

export async function readBasis(transaction: Transaction, id: string): Promise<Basis> {
  const run = await findRun(transaction, id);
  const ms = await transaction.value<number | null>(
    `SELECT avg((result->>'scoringMs')::float)
     FROM (SELECT result FROM ${ATTEMPTS} WHERE run_id = $1 ORDER BY position LIMIT ${SAMPLED_ATTEMPTS}) AS sampled`,
    [id],
  );
  return { run, answered: await answeredIn(transaction, run), scoringMs: ms ?? 0 };
}

/** The counts of a stopped run do not show the answers that it never judged. */
async function answeredIn(transaction: Transaction, { id, state, progress: { counts } }: RunRow): Promise<number> {
  if (state === 'completed') return counts.total - counts.errored;
  const answered = await transaction.value<number>(
    `SELECT count(*)::int FROM ${ATTEMPTS} WHERE run_id = $1 AND invoked_in IS NOT NULL AND outcome <> 'errored'`,
    [id],
  );
  return Math.max(1, answered);
}

/** How many attempts to expect at once without a fixed concurrency: as many as the latest such run kept busy. */
export function expectedConcurrency(ended: EndedRun[]): number {
  const { progress, runMs } = ended.find((run) => run.progress.underWay !== undefined) ?? {};
  return Math.max(USUAL_CONCURRENCY, progress && runMs ? (progress.answerMs + progress.scoringMs) / runMs : 0);
}
