import type { CorrectedPassRate } from '#contracts';
import type { Transaction } from '#database';
import { type DecidedAttempt, type LabelledAttempt, rateBySample } from '#rules';
import { ATTEMPTS, type RunRow } from '../runs/index.ts';
import { caseAt, caseGroups, OPEN } from '../test-sets/index.ts';
import { judgeDecided, passedOn } from './topics.ts';

/** From the blind labels on the run's sample, and no others. For a rubric, it is the share that meets it. */
export async function correctedPassRate(
  transaction: Transaction,
  run: RunRow,
  sampleId: string,
  topic: string,
): Promise<CorrectedPassRate | null> {
  const openOnly = await transaction.has(
    `SELECT FROM sampled_answers AS sampled, ${caseAt('$2', 'sampled.position')}
     WHERE (run_id, topic) = ($1, $3) AND shown_to IS NULL AND NOT cases.erased AND NOT ${OPEN}
       AND (rank < (SELECT max(rank) FROM sampled_answers WHERE (run_id, topic) = ($1, $3) AND verdict IS NOT NULL)) LIMIT 1`,
    [sampleId, run.versionId, topic],
  );
  const sample = await transaction.rows<LabelledAttempt>(
    `SELECT position, sampled.verdict AS label, ${passedOn('$4')} AS "judgePassed"
     FROM sampled_answers AS sampled JOIN ${ATTEMPTS} USING (invoked_in, position, repetition), ${caseAt('$2')}
     WHERE (sampled.run_id, topic) = ($3, $4) AND sampled.verdict IS NOT NULL AND attempts.run_id = $1
       AND ${passedOn('$4')} IS NOT NULL AND ${openOnly ? OPEN : 'true'} AND ${judgeDecided('$4')} ORDER BY rank`,
    [run.id, run.versionId, sampleId, topic],
  );
  const groups = await caseGroups(transaction, run.versionId);
  const rate = rateBySample(await decidedAttempts(transaction, run, topic, openOnly), sample, groups);
  if (!rate) return null;
  const { byJudge: _byJudge, ...shown } = rate;
  return { ...shown, openOnly };
}

/** A run's scored attempts. */
export function decidedAttempts(
  transaction: Transaction,
  run: RunRow,
  topic: string,
  openOnly = false,
): Promise<DecidedAttempt[]> {
  return transaction.rows(
    `SELECT position, ${passedOn('$4')} AS passed, judges <> '' AND ${judgeDecided('$4')} IS TRUE AS "byJudge"
     FROM ${ATTEMPTS} WHERE run_id = $1 AND ${passedOn('$4')} IS NOT NULL
       AND (NOT $3 OR (SELECT ${OPEN} FROM ${caseAt('$2')}))`,
    [run.id, run.versionId, openOnly, topic],
  );
}
