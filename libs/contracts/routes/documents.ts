import { pageOf } from '../api/common.ts';
import {
  DocumentedTestSets,
  DocumentList,
  DocumentUpload,
  DocumentView,
  NewDrafting,
  PassageQuery,
  PassageView,
} from '../api/documents.ts';
import { TaskPreview, TaskView } from '../api/proposal-tasks.ts';
import type { RouteGroup } from './route.ts';

export const DOCUMENT_ROUTES = {
  name: 'Documents',
  tag: 'Documents',
  routes: {
    'GET /documents': {
      id: 'testSets',
      summary: 'List the test sets that have documents, also those that have no version yet',
      needs: 'view',
      reply: DocumentedTestSets,
    },
    'GET /test-sets/:testSet/documents': {
      id: 'list',
      summary: "List a test set's documents, how much of each has cases, and the cases whose quotes are gone",
      needs: 'view',
      reply: DocumentList,
    },
    'POST /test-sets/:testSet/documents': {
      id: 'upload',
      summary: 'Add or replace a document: PDF, Word, HTML, Markdown or text',
      needs: 'manage',
      query: DocumentUpload,
      body: 'file',
      reply: DocumentView,
      status: 201,
    },
    'GET /test-sets/:testSet/documents/:document/passages': {
      id: 'passages',
      summary: "List a document's passages, as they were read",
      needs: 'view',
      query: PassageQuery,
      reply: pageOf(PassageView),
    },
    'POST /test-sets/:testSet/drafting-previews': {
      id: 'preview',
      summary: 'See what drafting cases would take, without starting it',
      needs: 'view',
      onlyAsks: true,
      body: NewDrafting,
      reply: TaskPreview,
    },
    'POST /test-sets/:testSet/draftings': {
      id: 'draft',
      summary: 'Have a model draft cases from the documents, as proposals. It also needs manage',
      needs: 'run',
      body: NewDrafting,
      reply: TaskView,
      status: 202,
    },
    'DELETE /test-sets/:testSet/documents/:document': {
      id: 'remove',
      summary: 'Remove a document, and keep the cases that were drafted from it',
      needs: 'manage',
      reply: DocumentView.pick({ id: true, name: true }),
    },
  },
} satisfies RouteGroup;
