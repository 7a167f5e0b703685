import type { LabelImport } from '#contracts';
import { type Caller, reasonFor } from '../access/index.ts';

export const IMPORT_COLUMNS = `id, made_by AS "madeBy", source, labels, calibrates, created_by AS "createdBy", created_at AS "createdAt"`;

export type ImportRow = Omit<LabelImport, 'summary' | 'createdAt'> & { createdAt: Date };

export function importView(caller: Caller, row: ImportRow): LabelImport {
  const use = row.calibrates ? 'calibrates' : row.madeBy === 'model' ? 'model-labelled' : 'chosen';
  const summary = reasonFor(caller, { code: `review.import.${use}`, params: { count: row.labels } });
  return { ...row, summary, createdAt: row.createdAt.toISOString() };
}
