import { pageOf } from '../api/common.ts';
import { HoldoutRequest, ImportPreview, PreviewQuery, UploadedVersion, UploadQuery } from '../api/imports.ts';
import { NameQuery } from '../api/services.ts';
import {
  CaseChanges,
  CaseEdits,
  CaseQuery,
  CaseView,
  ChangeQuery,
  NewDefaults,
  NumberQuery,
  TestSetDetails,
  TestSetVersionView,
  TestSetView,
} from '../api/test-sets.ts';
import type { RouteGroup } from './route.ts';

export const BROWSING_ROUTES = {
  name: 'Browsing',
  tag: 'Test sets',
  routes: {
    'GET /test-sets/:testSet/versions/:version': {
      id: 'details',
      summary: 'Read a version, by its number or as latest',
      needs: 'view',
      reply: TestSetDetails,
    },
    'GET /test-sets/:testSet/versions/:version/cases': {
      id: 'cases',
      summary: "List or search a version's cases",
      needs: 'view',
      query: CaseQuery,
      reply: pageOf(CaseView),
    },
    'GET /test-sets/:testSet/versions/:version/changes': {
      id: 'changes',
      summary: 'List the cases that a version added, changed or removed',
      needs: 'view',
      query: ChangeQuery,
      reply: CaseChanges,
    },
  },
} satisfies RouteGroup;

export const TEST_SET_ROUTES = {
  name: 'TestSets',
  tag: 'Test sets',
  routes: {
    'GET /test-sets': {
      id: 'list',
      summary: 'List the test sets, each by its latest version',
      needs: 'view',
      query: NameQuery,
      reply: pageOf(TestSetView),
    },
    'POST /test-sets/:testSet/versions': {
      id: 'upload',
      summary: 'Upload a file as a new version',
      needs: 'manage',
      query: UploadQuery,
      body: 'file',
      reply: UploadedVersion,
      status: 201,
    },
    'POST /test-sets/:testSet/previews': {
      id: 'preview',
      summary: 'See what a file would import as, without saving',
      needs: 'manage',
      onlyAsks: true,
      query: PreviewQuery,
      body: 'file',
      reply: ImportPreview,
    },
    'POST /test-sets/:testSet/holdout': {
      id: 'setAside',
      summary: 'Set aside a stable share of the cases as holdout, as a new version',
      needs: 'manage',
      body: HoldoutRequest,
      reply: TestSetVersionView,
      status: 201,
    },
    'PUT /test-sets/:testSet/defaults': {
      id: 'setDefaults',
      summary: 'Give expectations to every case, as a new version',
      needs: 'manage',
      body: NewDefaults,
      reply: TestSetVersionView,
    },
    'GET /test-sets/:testSet/versions': {
      id: 'versions',
      summary: "List a test set's versions",
      needs: 'view',
      query: NumberQuery,
      reply: pageOf(TestSetVersionView),
    },
    'POST /test-sets/:testSet/edits': {
      id: 'edit',
      summary: 'Add, replace or remove cases, as a new version',
      needs: 'manage',
      body: CaseEdits,
      reply: TestSetVersionView,
      status: 201,
    },
  },
} satisfies RouteGroup;
