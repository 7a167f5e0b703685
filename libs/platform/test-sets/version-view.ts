import type { TestSetVersionView } from '#contracts';
import type { TestSetVersionRow } from './entities.ts';

export function versionView(row: Omit<TestSetVersionRow, 'id' | 'digest'>): TestSetVersionView {
  const { testSet, version, cases, groups, holdoutCases, createdBy } = row;
  const createdAt = row.createdAt.toISOString();
  return { testSet, version, branch: row.branch ?? undefined, cases, groups, holdoutCases, createdBy, createdAt };
}
