import { REREADINGS, type TestSetRecord } from '#contracts';
import type { Transaction } from '#database';
import { ATTEMPTS, type GatedRun, lineOf, type RunRow, RUNS, UNFINISHED } from '../runs/index.ts';
import { RELEASES } from '../services/index.ts';
import { caseAt, VERSIONS } from '../test-sets/index.ts';
import { knownBy, type KnownUntil } from './branches.ts';
import type { Subject } from './evidence-reader.ts';

/** An SQL query for the runs that have met the gate of the service `$1` as it is today. */
const PASSED =
  'SELECT run_id FROM passed_runs WHERE gate_version = (SELECT max(version) FROM gates WHERE service = $1)';

/**
 * How many specs have been tried on a test set, and whether a pass could be the luckiest of several tries. Both count
 * from the last release before `run`, which is the spec's newest, or before now where it has none. A resumed, retried
 * or carried run counts as made when it was last continued.
 */
export async function triedSpecs(
  transaction: Transaction,
  { service, gate, specHash, published }: Subject,
  testSet: string,
  run?: RunRow,
  until: KnownUntil = 'infinity',
): Promise<Pick<TestSetRecord, 'specsTried' | 'specsTriedOnHoldout' | 'needsConfirming'>> {
  const tried = await transaction.one<Awaited<ReturnType<typeof triedSpecs>>>(
    `WITH own AS (
       SELECT max(seq) AS seq, min(created_at) AS created_at FROM ${RUNS}
       WHERE service = $1 AND spec_hash = $3 AND line_id = $5 AND ${knownBy('$7')} AND coalesce(mode, '') <> ALL($6)
     ), release AS (
       SELECT spec_hash, published_at FROM ${RELEASES}
       WHERE service = $1 AND published_at <= coalesce((SELECT created_at FROM own), 'infinity')
       ORDER BY published_at DESC LIMIT 1
     ), tries AS (
       SELECT id, seq, spec_hash, version_id, positions, environment, branch FROM ${RUNS}
       WHERE service = $1 AND test_set = $2 AND created_at > coalesce((SELECT published_at FROM release), '-infinity')
         AND (spec_hash = $3 OR spec_hash IS DISTINCT FROM (SELECT spec_hash FROM release)) AND ${knownBy('$7')}
         AND (${UNFINISHED} OR EXISTS (
           SELECT FROM ${ATTEMPTS} WHERE run_id = runs.id AND outcome IN ('passed', 'failed', 'unscored')))
     ) SELECT count(DISTINCT spec_hash)::int AS "specsTried",
       count(DISTINCT spec_hash) FILTER (WHERE (SELECT holdout_cases FROM ${VERSIONS} WHERE id = version_id) > 0
         AND (positions IS NULL OR EXISTS (
           SELECT FROM unnest(positions) AS chosen (position), ${caseAt('tries.version_id', 'chosen.position')}
           WHERE split = 'holdout')))::int AS "specsTriedOnHoldout",
       EXISTS (
         SELECT FROM (
           SELECT DISTINCT ON (spec_hash, branch) id FROM tries
           WHERE spec_hash <> $3 AND positions IS NULL AND environment = $4 AND seq < (SELECT seq FROM own) IS NOT FALSE
           ORDER BY spec_hash, branch, seq DESC
         ) AS others WHERE id NOT IN (${PASSED})
       ) AS "needsConfirming"
     FROM tries`,
    [service, testSet, specHash, gate.environment, run && lineOf(run), REREADINGS, until],
  );
  return { ...tried, needsConfirming: tried.needsConfirming && published?.specHash !== specHash };
}

export async function notePassed(transaction: Transaction, runs: RunRow[]): Promise<void> {
  await transaction.rows(
    `INSERT INTO passed_runs (run_id, gate_version)
     SELECT id, max(version) FROM ${RUNS} JOIN gates USING (service) WHERE id = ANY($1) GROUP BY id ON CONFLICT DO NOTHING`,
    [runs.map(({ id }) => id)],
  );
}

/** Whether the spec's latest run passed, so that this one would be its second in a row. One that carries stands for its line. */
export function hasJustPassed(
  transaction: Transaction,
  { service, specHash, testSet, versionId, environment, carriedOrigin, branch }: GatedRun,
): Promise<boolean> {
  return transaction.has(
    `${PASSED} AND run_id = (
       SELECT id FROM ${RUNS} WHERE (service, spec_hash, test_set, environment) = ($1, $2, $3, $4) AND positions IS NULL
         AND coalesce(line_id <> $6, version_id = $5) AND (branch IS NULL OR branch = $7)
       ORDER BY seq DESC LIMIT 1)`,
    [service, specHash, testSet, environment, versionId, carriedOrigin, branch],
  );
}

/**
 * Whether the spec has a whole run, and none that has passed on verdicts of its own. The first need not have passed yet:
 * it may be under way, wait for an acceptance, or be older than today's gate.
 */
export async function mayBeSecondPass(
  transaction: Transaction,
  { service, specHash, testSet, environment, branch }: GatedRun,
): Promise<boolean> {
  return transaction.value(
    `SELECT count(*) > 0 AND count(*) FILTER (WHERE plan->>'asksAnew' = 'true' AND id IN (${PASSED})) = 0 FROM ${RUNS}
     WHERE (service, spec_hash, test_set, environment) = ($1, $2, $3, $4) AND (branch IS NULL OR branch = $5)
       AND positions IS NULL`,
    [service, specHash, testSet, environment, branch],
  );
}
