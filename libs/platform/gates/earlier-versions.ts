import type { Transaction } from '#database';
import { RUNS } from '../runs/index.ts';
import { type TestSetVersionRow, VERSIONS } from '../test-sets/index.ts';

interface EarlierVersion {
  id: string;
  version: number;
}

/** The version that was the latest at a time. Null before the test set's first. */
export function versionAt(transaction: Transaction, testSet: string, time: Date | null): Promise<number | null> {
  const statement = `SELECT max(version) FROM ${VERSIONS} WHERE test_set = $1 AND created_at <= $2 AND branch IS NULL`;
  return transaction.value(statement, [testSet, time]);
}

/** The version numbered `from`, and the main line's later ones that the service has been run on, without today's. Oldest first. */
export async function versionsSince(
  transaction: Transaction,
  service: string,
  today: TestSetVersionRow,
  from: number,
): Promise<EarlierVersion[]> {
  if (from === today.version) return [];
  return transaction.rows(
    `SELECT id, version FROM ${VERSIONS}
     WHERE test_set = $2 AND version >= $3 AND version <> $4 AND branch IS NULL
       AND (version = $3 OR id IN (SELECT version_id FROM ${RUNS} 
         WHERE service = $1 AND test_set = $2 AND branch IS NULL))
     ORDER BY version`,
    [service, today.testSet, from, today.version],
  );
}
