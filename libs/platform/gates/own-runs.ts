import type { JsonObject } from '#contracts';
import type { Transaction } from '#database';
import { findRuns, LINKED, READABLE, type RunRow, RUNS } from '../runs/index.ts';
import { LISTED_WHEN, RELEASES, SERVICES } from '../services/index.ts';
import { TEST_SET_IN_USE } from '../test-sets/index.ts';

const DRAFT = '($2::jsonb ->> runs.service)';
const LATEST = 'service = runs.service ORDER BY version DESC LIMIT 1';

/**
 * A service's result on each of its test sets: the draft's latest run in the gate's environment, or else the published
 * version's. Whatever else has been tried on it, such as another model, is not the service. `drafts` are hashes by service.
 */
export async function ownRuns(
  transaction: Transaction,
  drafts: Map<string, string>,
  usualEnvironment: string,
): Promise<RunRow[]> {
  const ids = await transaction.column<string>(
    `SELECT DISTINCT ON (service, test_set) id FROM ${RUNS}
     WHERE service = ANY($1) AND ${READABLE} AND ${LINKED} AND ${TEST_SET_IN_USE}
       AND spec_hash IN (${DRAFT}, (SELECT spec_hash FROM ${RELEASES} WHERE withdrawal IS NULL AND ${LATEST}))
       AND environment = coalesce((SELECT gate ->> 'environment' FROM gates WHERE ${LATEST}), $3)
     ORDER BY service, test_set, spec_hash = ${DRAFT} DESC, seq DESC`,
    [[...drafts.keys()], Object.fromEntries(drafts), usualEnvironment],
  );
  return findRuns(transaction, ids);
}

/** Those that have been run with any of the building blocks, and are not archived. */
export function servicesRunWith(
  transaction: Transaction,
  blocks: string[],
): Promise<{ name: string; draft: JsonObject }[]> {
  return transaction.rows(
    `SELECT name, draft FROM ${SERVICES} WHERE ${LISTED_WHEN.exclude} AND EXISTS (
       SELECT FROM ${RUNS}, json_array_elements_text(plan -> 'buildingBlocks') AS block
       WHERE service = services.name AND block = ANY($1))`,
    [blocks],
  );
}
