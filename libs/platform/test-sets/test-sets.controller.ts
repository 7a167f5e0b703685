import { TEST_SET_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { TestSets } from './test-sets.ts';

export const TestSetsController = controller(TEST_SET_ROUTES, [TestSets], (testSets) => ({
  'GET /test-sets': (caller, { query }) => testSets.list(caller, query),
  'POST /test-sets/:testSet/versions': (caller, { testSet, query, body }) =>
    testSets.upload(caller, testSet, { ...query, bytes: body }),
  'POST /test-sets/:testSet/previews': (caller, { testSet, query, body }) =>
    testSets.preview(caller, testSet, { ...query, bytes: body }),
  'POST /test-sets/:testSet/holdout': (caller, { testSet, body }) => testSets.setAside(caller, testSet, body),
  'PUT /test-sets/:testSet/defaults': (caller, { testSet, body }) => testSets.setDefaults(caller, testSet, body),
  'GET /test-sets/:testSet/versions': (caller, { testSet, query }) => testSets.versions(caller, testSet, query),
  'POST /test-sets/:testSet/edits': (caller, { testSet, body }) => testSets.edit(caller, testSet, body),
}));
