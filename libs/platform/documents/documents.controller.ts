import { DOCUMENT_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { Documents } from './documents.ts';
import { Drafting } from './drafting.ts';

export const DocumentsController = controller(DOCUMENT_ROUTES, [Documents, Drafting], (documents, drafting) => ({
  'GET /documents': (caller) => documents.testSets(caller),
  'GET /test-sets/:testSet/documents': (caller, { testSet }) => documents.list(caller, testSet),
  'POST /test-sets/:testSet/documents': (caller, { testSet, query, body }) =>
    documents.upload(caller, testSet, { ...query, bytes: body }),
  'GET /test-sets/:testSet/documents/:document/passages': (caller, { testSet, document, query }) =>
    documents.passages(caller, testSet, document, query),
  'POST /test-sets/:testSet/drafting-previews': (caller, { testSet, body }) => drafting.preview(caller, testSet, body),
  'POST /test-sets/:testSet/draftings': (caller, { testSet, body }) => drafting.start(caller, testSet, body),
  'DELETE /test-sets/:testSet/documents/:document': (caller, { testSet, document }) =>
    documents.remove(caller, testSet, document),
}));
