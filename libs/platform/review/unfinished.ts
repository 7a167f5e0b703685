import type { CalibratedJudge, Verdict } from '#contracts';
import type { Transaction } from '#database';
import { RUNS } from '../runs/index.ts';
import { columnsOf } from '../setup/index.ts';

interface Unfinished {
  judge: string;
  digest: string;
  label: Verdict;
}

/** SQL for the name of the judge that a derived run was started for. */
const JUDGE_OF_RUN = `coalesce(nullif(plan->>'judge', 'true'), judge_identities->-1->>'model')`;

const UNFINISHED_JUDGING = `state <> 'completed' AND mode = 'judge-again'`;

/** The labelled answers whose latest run with one of these judges was stopped, or is still under way. */
export function inUnfinishedRuns(
  transaction: Transaction,
  judges: Pick<CalibratedJudge, 'id' | 'model'>[],
  topic: string,
): Promise<Unfinished[]> {
  return transaction.rows(
    `WITH judge_runs AS MATERIALIZED (
       SELECT judge.id AS judge, seq, state, origin_id, positions, created_at
       FROM ${RUNS} JOIN unnest($1::text[], $2::text[]) AS judge (id, model) ON judge.model = ${JUDGE_OF_RUN}
       WHERE derived_from IS NOT NULL AND (state = 'completed' OR ${UNFINISHED_JUDGING})
         AND origin_id IN (SELECT origin_id FROM ${RUNS} WHERE derived_from IS NOT NULL AND ${UNFINISHED_JUDGING})
     ) SELECT judge, digest, label FROM (
       SELECT DISTINCT ON (judge, digest) judge, digest, verdict AS label, state
       FROM judge_runs JOIN labels USING (origin_id)
       WHERE topic = $3 AND calibrates AND labels.created_at <= judge_runs.created_at AND (positions IS NULL OR position = ANY(positions))
       ORDER BY judge, digest, judge_runs.seq DESC, labels.seq
     ) AS latest WHERE state <> 'completed'`,
    [...columnsOf(judges, 'id', 'model'), topic],
  );
}
