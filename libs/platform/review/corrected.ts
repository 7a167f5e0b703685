import type { CorrectedPassRate } from '#contracts';
import type { Transaction } from '#database';
import { correctRun, type DecidedCases } from '#rules';
import type { RunRow } from '../runs/index.ts';
import { shownToAll } from '../test-sets/index.ts';
import { agreementOf, type Cell } from './agreements.ts';

/** An SQL condition on a scored row of `attempts`: its outcome would change with the judge's verdict. */
const JUDGE_DECIDED = `(
  SELECT bool_or(score->>'judge' IS NOT NULL)
    AND bool_and(score->>'judge' IS NOT NULL OR score->>'status' = 'not-applicable'
      OR (score->>'status' = 'scored' AND score->>'passed' IS DISTINCT FROM 'false'))
  FROM json_array_elements(attempts.result->'scores') AS score WHERE score->>'deciding' = 'true')`;

/** From the blind labels on the run's sample, and no others. */
export async function correctedPassRate(
  transaction: Transaction,
  run: RunRow,
  sampleId: string,
): Promise<CorrectedPassRate | null> {
  const isOpen = await shownToAll(transaction, run.testSet);
  const { openOnly } = await transaction.one<{ openOnly: boolean }>(
    `SELECT EXISTS (
       SELECT FROM sampled_answers JOIN cases USING (position)
       WHERE run_id = $1 AND version_id = $2 AND shown_to IS NULL AND NOT cases.erased AND NOT ${isOpen}
         AND (rank < (SELECT max(rank) FROM sampled_answers WHERE run_id = $1 AND verdict IS NOT NULL))
     ) AS "openOnly"`,
    [sampleId, run.versionId],
  );
  const scored = `attempts.run_id = $1 AND version_id = $2 AND outcome IN ('passed', 'failed') AND ${openOnly ? isOpen : 'true'}`;
  const cells = await transaction.rows<Cell>(
    `SELECT sampled.verdict AS label, CASE outcome WHEN 'passed' THEN 'pass' ELSE 'fail' END AS verdict, count(*)::int
     FROM sampled_answers AS sampled JOIN attempts USING (invoked_in, position, repetition) JOIN cases USING (position)
     WHERE sampled.run_id = $3 AND sampled.verdict IS NOT NULL AND ${scored} AND ${JUDGE_DECIDED} GROUP BY 1, 2`,
    [run.id, run.versionId, sampleId],
  );
  const agreement = agreementOf(cells);
  const labels = agreement.table.flat().reduce((sum, count) => sum + count);
  if (labels === 0) return null;

  const sum = (condition: string): string => `coalesce(sum(weight) FILTER (WHERE ${condition}), 0)::float8`;
  const cases = await transaction.one<DecidedCases>(
    `SELECT ${sum('by_judge AND passed')} AS "judgePassed", ${sum('by_judge AND NOT passed')} AS "judgeFailed",
       ${sum('NOT by_judge AND passed')} AS "otherPassed", ${sum('NOT by_judge AND NOT passed')} AS "otherFailed"
     FROM (
       SELECT outcome = 'passed' AS passed, judges <> '' AND ${JUDGE_DECIDED} IS TRUE AS by_judge,
         1.0 / count(*) OVER (PARTITION BY position) AS weight
       FROM attempts JOIN cases USING (position) WHERE ${scored}
     ) AS weighed`,
    [run.id, run.versionId],
  );
  const [skippedPasses, skippedFails] = agreement.unsettled;
  return { ...correctRun(cases, agreement), labels, skipped: skippedPasses + skippedFails, openOnly };
}
