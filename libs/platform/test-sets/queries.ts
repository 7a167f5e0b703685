import { IsNull } from 'typeorm';
import { type Case, EtterprovError, Name, parseField } from '#contracts';
import type { Transaction } from '#database';
import { bytesOf, firstRows } from '../setup/index.ts';
import { numbersAt } from './case-lists.ts';
import { TestSetVersionRow } from './entities.ts';

/** A branch that has no version of its own has the main line's. */
export async function latestVersion(
  transaction: Transaction,
  testSet: string,
  branch?: string | null,
): Promise<TestSetVersionRow | null> {
  const latest = await transaction
    .table(TestSetVersionRow)
    .findOne({ where: { testSet, branch: branch ?? IsNull() }, order: { version: 'DESC' } });
  return latest ?? (branch ? latestVersion(transaction, testSet) : null);
}

/** The number of the main line's version before this one, or 0. */
export function previousVersion(transaction: Transaction, { testSet, version }: TestSetVersionRow): Promise<number> {
  return transaction.value(
    'SELECT coalesce(max(version), 0) FROM test_set_versions WHERE test_set = $1 AND version < $2 AND branch IS NULL',
    [testSet, version],
  );
}

/** The latest, unless a version is named. */
export async function findVersion(
  transaction: Transaction,
  testSet: string,
  version?: number,
  branch?: string | null,
): Promise<TestSetVersionRow> {
  parseField('testSet', Name, testSet);
  const row = await (version === undefined
    ? latestVersion(transaction, testSet, branch)
    : transaction.table(TestSetVersionRow).findOneBy({ testSet, version }));
  if (!row) throw new EtterprovError('test-set-not-found', { testSet });
  return row;
}

/**
 * An entry for each position in the order given, until `budget` bytes are read. It has no case if that is erased, or
 * does not meet `shown`, a condition from `shownTo`.
 */
export async function casesAt(
  transaction: Transaction,
  versionId: string,
  positions: number[],
  shown = 'true',
  budget = Infinity,
): Promise<Map<number, Case | undefined>> {
  const positionOf = await numbersAt(transaction, versionId, positions);
  const numberAt = new Map([...positionOf].map(([number, position]) => [position, number]));
  const { rows } = await firstRows<{ body: Case | null }>(
    transaction,
    `SELECT (SELECT body FROM case_texts WHERE number = listed.number
       AND ${shown === 'true' ? 'true' : `(SELECT ${shown} FROM cases WHERE number = listed.number)`}) AS body
     FROM unnest($1::bigint[]) WITH ORDINALITY AS listed (number, place) ORDER BY place`,
    [positions.map((position) => numberAt.get(position))],
    bytesOf('body'),
    budget,
  );
  return new Map(rows.map(({ body }, index) => [positions[index] as number, body ?? undefined]));
}

/** Keeps these test sets from getting a new version, or being archived, until the transaction ends. */
export async function holdTestSets(transaction: Transaction, names: string[]): Promise<void> {
  await transaction.rows('SELECT FROM test_sets WHERE name = ANY($1) FOR SHARE', [names]);
}
