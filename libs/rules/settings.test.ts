import { problemsWithSettings } from './settings.ts';

test('a model needs a connection only if it is a judge', () => {
  const settings = { connections: {}, models: { priced: {} }, environments: ['default'], remoteServices: {} };
  expect(problemsWithSettings({ ...settings, judges: [] })).toEqual([]);
  expect(problemsWithSettings({ ...settings, judges: ['priced'] })).toMatchObject([{ at: { path: 'models.priced' } }]);
});
