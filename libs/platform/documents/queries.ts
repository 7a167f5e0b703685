import { EtterprovError, Id } from '#contracts';
import type { Transaction } from '#database';
import type { Prose } from '#formats';
import { columnsOf } from '../setup/index.ts';

export interface DocumentRow {
  id: string;
  name: string;
  version: number;
  pages: number | null;
  blankPages: number;
  uploadedBy: string;
  uploadedAt: Date;
}

const COLUMNS =
  'id, name, version, pages, blank_pages AS "blankPages", uploaded_by AS "uploadedBy", uploaded_at AS "uploadedAt"';

/** SQL by which a search reads the passages. A text in a document's name is in all of them. */
export const PASSAGE_TEXTS = `(SELECT seq, test_set, true AS open, false AS live, json_build_array(text, name) AS body
  FROM document_passages JOIN documents ON id = document_id) AS texts`;

export function documentsOf(transaction: Transaction, testSet: string): Promise<DocumentRow[]> {
  return transaction.rows(`SELECT ${COLUMNS} FROM documents WHERE test_set = $1 ORDER BY name`, [testSet]);
}

export async function findDocument(transaction: Transaction, testSet: string, id: string): Promise<DocumentRow> {
  const [row] = await transaction.rows<DocumentRow>(
    `SELECT ${COLUMNS} FROM documents WHERE test_set = $1 AND id = $2`,
    [testSet, Id.safeParse(id).data],
  );
  if (!row) throw new EtterprovError('document-not-found', { testSet });
  return row;
}

/** Gives nothing if the document has this text already. */
export async function saveDocument(
  transaction: Transaction,
  { testSet, name, digest, actor }: { testSet: string; name: string; digest: string; actor: string },
  { pages, blankPages = 0, passages }: Prose,
): Promise<DocumentRow | undefined> {
  const [saved] = await transaction.rows<DocumentRow>(
    `INSERT INTO documents AS old (test_set, name, digest, pages, blank_pages, uploaded_by) VALUES ($1, $2, $3, $4, $5, $6)
     ON CONFLICT (tenant, test_set, name) DO UPDATE
       SET version = old.version + 1, digest = $3, pages = $4, blank_pages = $5, uploaded_by = $6, uploaded_at = now()
       WHERE old.digest <> $3
     RETURNING ${COLUMNS}`,
    [testSet, name, digest, pages, blankPages, actor],
  );
  if (!saved) return undefined;
  await transaction.rows('DELETE FROM document_passages WHERE document_id = $1', [saved.id]);
  await transaction.rows(
    `INSERT INTO document_passages (document_id, page, text, words, number)
     SELECT $1, * FROM unnest($2::int[], $3::text[], $4::text[]) WITH ORDINALITY`,
    [saved.id, ...columnsOf(passages, 'page', 'text', 'words')],
  );
  return saved;
}

export async function deleteDocument(transaction: Transaction, id: string): Promise<void> {
  transaction.erasesTexts = true;
  await transaction.rows('SELECT FROM documents WHERE id = $1 FOR UPDATE', [id]);
  await transaction.rows('DELETE FROM document_passages WHERE document_id = $1', [id]);
  await transaction.rows('DELETE FROM documents WHERE id = $1', [id]);
}

/** A document goes with its last passage. */
export async function erasePassages(transaction: Transaction, seqs: number[]): Promise<void> {
  const ids = await transaction.column<string>(
    'SELECT id FROM documents WHERE id IN (SELECT document_id FROM document_passages WHERE seq = ANY($1)) ORDER BY id FOR UPDATE',
    [seqs],
  );
  await transaction.rows('DELETE FROM document_passages WHERE seq = ANY($1)', [seqs]);
  await transaction.rows(
    'DELETE FROM documents WHERE id = ANY($1) AND NOT EXISTS (SELECT FROM document_passages WHERE document_id = id)',
    [ids],
  );
}
