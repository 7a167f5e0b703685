import { Injectable } from '@nestjs/common';
import {
  type DocumentedTestSets,
  type DocumentList,
  DocumentUpload,
  type DocumentView,
  EtterprovError,
  type Page,
  parse,
  PassageQuery,
  type PassageView,
} from '#contracts';
import { Database } from '#database';
import { type Caller, demand } from '../access/index.ts';
import { audit, auditHoldoutRead } from '../audit/index.ts';
import { toPage } from '../http/index.ts';
import { demandFor } from '../proposals/index.ts';
import { sha256 } from '../setup/index.ts';
import { VersionWriter } from '../test-sets/index.ts';
import { coverageOf, type CoveredDocument, documentView } from './coverage.ts';
import { deleteDocument, type DocumentRow, documentsOf, findDocument, saveDocument } from './queries.ts';
import { DocumentReader } from './reader.ts';

const MOST_FLAGGED = 100;

/** The documents that a test set's cases are drafted from. */
@Injectable()
export class Documents {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
    private readonly reader: DocumentReader,
  ) {}

  async testSets(caller: Caller): Promise<DocumentedTestSets> {
    demand(caller, 'view');
    const items = await this.database.inTenant(caller.tenant, (transaction) =>
      transaction.rows<DocumentedTestSets['items'][number]>(
        'SELECT test_set AS "testSet", count(*)::int AS documents FROM documents GROUP BY 1 ORDER BY 1',
      ),
    );
    return { items };
  }

  async list(caller: Caller, testSet: string): Promise<DocumentList> {
    demandFor(caller, testSet, 'view');
    const inTenant = this.database.forTenant(caller.tenant);
    const rows = await inTenant((transaction) => documentsOf(transaction, testSet));
    const { version, documents } = await coverageOf(inTenant, caller, testSet, rows);
    const flagged = documents.flatMap((each) => each.flagged).slice(0, MOST_FLAGGED);
    if (flagged.some(({ isOpen }) => !isOpen))
      await inTenant((transaction) => auditHoldoutRead(transaction, caller, { testSet }));
    return {
      items: documents.map(documentView),
      flagged: flagged.map((each) => each.testCase),
      testSetVersion: version,
    };
  }

  /** Makes a new version of the document, unless its text is the same. */
  async upload(
    caller: Caller,
    testSet: string,
    { bytes, ...query }: DocumentUpload & { bytes: Uint8Array },
  ): Promise<DocumentView> {
    demandFor(caller, testSet, 'manage');
    const { filename, replaces } = parse(DocumentUpload, query);
    await this.writer.refuseIfClosed(caller, testSet);
    const inTenant = this.database.forTenant(caller.tenant);
    const { name } = replaces
      ? await inTenant((transaction) => findDocument(transaction, testSet, replaces))
      : { name: filename.normalize() };
    const prose = await this.reader.read(bytes, filename);
    const digest = sha256(prose.passages.map(({ text }) => text).join('\n'));
    const row = await inTenant(async (transaction) => {
      const saved = await saveDocument(transaction, { testSet, name, digest, actor: caller.actor }, prose);
      if (!saved) return (await documentsOf(transaction, testSet)).find((each) => each.name === name);
      // By its id, since a file's name may be someone's, and the log cannot be erased.
      const details = { version: saved.version, passages: prose.passages.length };
      await audit(transaction, caller, { action: 'document-saved', subject: { testSet, document: saved.id }, details });
      return saved;
    });
    return documentView(await this.covered(caller, testSet, row));
  }

  async passages(caller: Caller, testSet: string, id: string, query: PassageQuery = {}): Promise<Page<PassageView>> {
    demandFor(caller, testSet, 'view');
    const { limit, cursor = 0, uncovered } = parse(PassageQuery, query);
    const inTenant = this.database.forTenant(caller.tenant);
    const row = await inTenant((transaction) => findDocument(transaction, testSet, id));
    const wanted = (await this.covered(caller, testSet, row)).passages
      .filter(({ number, cases }) => number > Number(cursor) && !(uncovered && cases > 0))
      .slice(0, limit + 1);
    const texts = await inTenant((transaction) =>
      transaction.rows<Pick<PassageView, 'number' | 'page' | 'text'>>(
        'SELECT number, page, text FROM document_passages WHERE seq = ANY($1) ORDER BY number',
        [wanted.map(({ seq }) => seq)],
      ),
    );
    return toPage(texts, limit, 'number', (passage) => {
      const { cases = 0, proposals = 0 } = wanted.find(({ number }) => number === passage.number) ?? {};
      return { ...passage, cases, proposals };
    });
  }

  async remove(caller: Caller, testSet: string, id: string): Promise<Pick<DocumentView, 'id' | 'name'>> {
    demandFor(caller, testSet, 'manage');
    const { name } = await this.database.inTenant(caller.tenant, async (transaction) => {
      const row = await findDocument(transaction, testSet, id);
      await deleteDocument(transaction, id);
      await audit(transaction, caller, { action: 'document-removed', subject: { testSet, document: id } });
      return row;
    });
    await this.database.scrub();
    return { id, name };
  }

  private async covered(caller: Caller, testSet: string, row?: DocumentRow): Promise<CoveredDocument> {
    const inTenant = this.database.forTenant(caller.tenant);
    const [covered] = (await coverageOf(inTenant, caller, testSet, row ? [row] : [])).documents;
    if (!covered) throw new EtterprovError('document-not-found', { testSet });
    return covered;
  }
}
