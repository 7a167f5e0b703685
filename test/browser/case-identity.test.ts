import { slowTest } from '../support/exhaustive.ts';
import { checkedCases } from '../support/world.ts';
import { expectAccessible, expectFocused, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { SECRET } from './support/runs.ts';

const portal = usePortal();
const { world } = portal;

const LOCKED = { input: SECRET, expected: { contains: 'klage' }, split: 'holdout' };

const savedCases = async () => (await portal.http('get', '/test-sets/basics/versions/latest/cases')).body.items;
const splits = async () => (await savedCases()).map(({ split }) => split);

async function openEditor(query, options) {
  const { page, text } = await portal.open(`/test-sets/basics?${query}`, options);
  const say = (code, params) => text(`portalTestSets.${code}`, params);
  const field = (code) => page.getByRole('dialog').getByLabel(say(code), { exact: true });
  const press = (code) => page.locator('button, summary').getByText(say(code), { exact: true }).click();
  const expectSaid = (code, params) => expectVisible(page.getByText(say(code, params)));
  return { page, field, press, expectSaid };
}

slowTest('the editor opens a locked case when its lock is taken off', async () => {
  await world.saveCases([{ ...LOCKED, id: 'nabo' }]);
  const { field, press, expectSaid } = await openEditor('case=nabo&do=edit');
  await field('editor.holdout').uncheck();
  await press('save-version');
  await expectSaid('saved', { version: 2 });
  expect(await splits()).toEqual(['open']);
});

test('an edit that is saved over a lock set meanwhile leaves the lock on', async () => {
  const [stored] = checkedCases(1);
  await world.saveCases([stored]);
  const { page, field, press, expectSaid } = await openEditor('case=c0&do=edit');
  await expectVisible(page.getByRole('dialog').getByText('q0'));
  await field('case.input').fill('mine');
  await world.saveCases([{ ...stored, split: 'holdout' }]);
  await press('save-version');
  await press('conflict.mine');
  await expectSaid('saved', { version: 3 });
  expect(await savedCases()).toMatchObject([{ split: 'holdout', steps: [{ input: 'mine' }] }]);
});

test('writing a removed, locked question again does not open it', async () => {
  await world.saveCases([...checkedCases(1), LOCKED]);
  await world.saveCases(checkedCases(1));
  const { field, press, expectSaid } = await openEditor('do=add');
  await field('case.input').fill(SECRET);
  await field('expected.reference').fill('Ja.');
  await press('save-version');
  await expectSaid('saved', { version: 3 });
  expect(await splits()).toEqual(['open', 'holdout']);
});

slowTest.each(TRIED_LANGUAGES)(
  "a case gets another id in one edit in %s, but never another case's",
  async (language) => {
    await world.saveCases([{ ...LOCKED, id: 'nabo' }, ...checkedCases(1)]);
    const { page, field, press, expectSaid } = await openEditor('case=nabo&do=edit', { language });
    await press('editor.more');
    await field('meaning.id').fill('c0');
    await expectSaid('editor.id-taken');
    await press('save-version');
    await expectFocused(field('meaning.id'));
    await expectAccessible(page, 'id-taken');
    await field('meaning.id').fill('naboklage');
    await press('save-version');
    await expectSaid('saved', { version: 2 });
    expect(await savedCases()).toMatchObject([{ id: 'naboklage', split: 'holdout' }, { id: 'c0' }]);
  },
);

test.each(TRIED_LANGUAGES)('a link to a locked case says so in %s to someone who may not see it', async (language) => {
  const run = await world.run([LOCKED, ...checkedCases(1)]);
  const [{ id }] = await savedCases();
  for (const [name, path] of [
    ['run', `/runs/${run.id}`],
    ['set', '/test-sets/basics'],
  ]) {
    const { page, text } = await portal.open(`${path}?case=${id}`, { language, permissions: ['view'] });
    await expectVisible(page.getByRole('heading', { name: text('portalTestSets.locked.title') }));
    await expectAccessible(page, `locked-link-${name}`);
  }
});

slowTest('a missing case is not called locked where no lock could hide it', async () => {
  const run = await world.run(checkedCases(1));
  for (const { id, ...options } of [{ id: 'case-0123456789ab' }, { id: 'ukjent', permissions: ['view'] }]) {
    const { page, text } = await portal.open(`/runs/${run.id}?case=${id}`, options);
    await expectVisible(page.getByText(text('portalRuns.case.not-run')));
  }
});
