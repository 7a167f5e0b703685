import { en } from './en/index.ts';
import { auditActions, describeAction } from './index.ts';

test('no two catalogues word the same action', () => {
  const all = Object.values(en).flatMap((catalogue) => Object.keys(catalogue['audit-actions'] ?? {}));
  expect(all).toEqual([...auditActions('en').keys()]);
});

test('an action that has no wording goes by its name', () => {
  expect(['run-started', 'constructor'].map((action) => describeAction('nb', action))).toEqual([
    'Startet en kjøring',
    'constructor',
  ]);
});
