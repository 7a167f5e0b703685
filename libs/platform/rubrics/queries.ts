import type { NamedRubric, RubricVersion, RubricView } from '#contracts';
import type { Transaction } from '#database';
import { RubricRow } from './entities.ts';

/** Of these names, or of all. A name that no rubric has is left out. */
export async function latestVersions(transaction: Transaction, names?: string[]): Promise<RubricVersion[]> {
  if (names?.length === 0) return [];
  return transaction.rows(
    `SELECT name AS rubric, max(version) AS version FROM rubrics
     WHERE $1::text[] IS NULL OR name = ANY($1) GROUP BY name ORDER BY name`,
    [names],
  );
}

export async function rubricRows(transaction: Transaction, versions: RubricVersion[] = []): Promise<RubricRow[]> {
  if (versions.length === 0) return [];
  const where = versions.map(({ rubric: name, version }) => ({ name, version }));
  return transaction.table(RubricRow).find({ where, order: { name: 'ASC' } });
}

export async function rubricsAt(transaction: Transaction, versions?: RubricVersion[]): Promise<NamedRubric[]> {
  return (await rubricRows(transaction, versions)).map(({ name, version, body }) => ({
    rubric: name,
    version,
    ...body,
  }));
}

export function rubricView({ name, version, body, createdBy, createdAt }: RubricRow): RubricView {
  return { rubric: name, version, ...body, createdBy, createdAt: createdAt.toISOString() };
}
