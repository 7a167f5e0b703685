import { slowTest } from '../support/exhaustive.ts';
import { checkedCases } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;

const savedCases = async () => (await portal.http('get', '/test-sets/basics/versions/latest/cases')).body.items;
const questions = async () => (await savedCases()).map(({ steps }) => steps[0].input);

async function open(query, options) {
  const { page, text } = await portal.open(`/test-sets/basics${query}`, options);
  const say = (code, params) => text(`portalTestSets.${code}`, params);
  const dialog = page.getByRole('dialog');
  const field = (code) => dialog.getByLabel(say(code), { exact: true });
  const item = (code, number = 1) =>
    dialog.getByLabel(say('editor.item', { label: say(code), number }), { exact: true });
  const press = (code, params) =>
    page.locator('a, button, summary').getByText(say(code, params), { exact: true }).click();
  const expectSaved = (version) => expectVisible(page.getByText(say('saved', { version })));
  return { page, text, say, dialog, field, item, press, expectSaved, question: field('case.input') };
}

test.each(TRIED_LANGUAGES)('a case is added in %s, and what is typed survives a reload', async (language) => {
  await world.saveCases(checkedCases(1));
  const { page, question, field, item, press, expectSaved } = await open('', {
    language,
    viewport: { width: 1280, height: 1400 },
  });
  await press('editor.add');
  await expectFocused(question);
  await question.fill('Kor lang er klagefristen?');
  await item('expected.criteria').fill('Nemner fristen');
  await press('editor.add-item');
  await page.keyboard.type('Seier kvar klaga skal');
  await field('expected.reference').fill('Tre veker.');
  await item('expected.contains').fill('tre veker');
  await item('expected.excludes').pressSequentially('seks veker\nein månad\n');
  await field('expected.inLanguage').check();
  await item('case.tags').fill('klage, frist');
  await page.keyboard.type('; svar, ');
  await field('case.language').selectOption('nn');
  await field('editor.holdout').check();
  await page.reload();
  await expectVisible(item('expected.criteria', 2));
  await expectAccessible(page, 'editor');
  await press('save-version');
  await expectSaved(2);
  await expectAccessible(page, 'saved');

  const expected = {
    criteria: ['Nemner fristen', 'Seier kvar klaga skal'],
    reference: 'Tre veker.',
    contains: ['tre veker'],
    excludes: ['seks veker', 'ein månad'],
    inLanguage: true,
  };
  expect((await savedCases())[1]).toEqual({
    id: expect.stringMatching(/^case-/),
    language: 'nn',
    split: 'holdout',
    tags: ['klage', 'frist', 'svar'],
    steps: [{ input: 'Kor lang er klagefristen?', expected }],
  });
  await press('editor.add');
  expect(await question.inputValue()).toBe('');
});

test('an edit changes what was edited and nothing else', async () => {
  const expected = {
    equals: ['to\nlinjer', ' luft '],
    normalize: ['punctuation', 'case'],
    caseSensitive: false,
    inLanguage: false,
    refuses: false,
    pattern: '^a',
    notPattern: ['\\d{11}'],
    fields: { uker: 3 },
    schema: { type: 'object' },
    f1: { to: ['a'], min: 0.5 },
    editDistance: { to: ['a'], max: 0 },
    sources: ['fvl-29'],
    k: 3,
    checks: { tone: null },
  };
  const steps = [{ input: { sak: '0301' }, expected }, { input: 'Og så?' }];
  await world.saveCases([
    {
      id: 'alt/ett',
      type: 'exact',
      language: 'se',
      tags: ['a'],
      notes: 'Fra 2024',
      context: ['Fristen er tre uker.'],
      steps,
    },
  ]);
  const [wanted] = await savedCases();
  const { page, say, item, field, press, expectSaved } = await open('?case=alt%2Fett', {
    language: 'nb',
    viewport: { width: 1280, height: 3600 },
  });
  await expectVisible(page.getByText('Fra 2024'));
  await expectAccessible(page, 'case-rare');
  await press('editor.edit');
  await item('expected.equals', 2).fill('annet');
  await field('expected.k').first().fill('4');
  await press('editor.add-step');
  await field('case.input').nth(2).fill('Takk');
  await page.getByRole('button', { name: say('editor.remove-step', { step: 2 }) }).click();
  await expectAccessible(page, 'editor-rare');
  await press('save-version');
  await expectSaved(2);

  Object.assign(wanted.steps[0].expected, { equals: ['to\nlinjer', 'annet'], k: 4 });
  wanted.steps[1].input = 'Takk';
  expect(await savedCases()).toEqual([wanted]);
});

slowTest.each(TRIED_LANGUAGES)(
  "the server's reasons stand by their fields in %s, also those folded away",
  async (language) => {
    await world.saveCases(checkedCases(1));
    const { page, text, say, question, field, item, press } = await open('?do=add', { language });
    await press('save-version');
    await expectFocused(question);
    await expectVisible(page.getByText(text('input.required'), { exact: true }));
    await question.fill('Hei');
    await press('save-version');
    await expectFocused(item('expected.criteria'));
    await expectVisible(page.getByText(say('editor.nothing-to-check')));
    await expectAccessible(page, 'editor-refused');

    await field('expected.inLanguage').check();
    await press('save-version');
    await expectFocused(field('case.language'));
    await field('case.language').selectOption('nb');
    await press('editor.rare');
    await field('expected.pattern').fill('(?=a)');
    await press('editor.rare');
    await expectGone(field('expected.pattern'));
    await press('save-version');
    await expectFocused(field('expected.pattern'));
    expect(await questions()).toEqual(['q0']);
  },
);

test('a case is removed once that is confirmed', async () => {
  await world.saveCases(checkedCases(2));
  const { page, say, press, expectSaved } = await open('?case=c0', { language: 'nb' });
  await press('editor.remove');
  await expectFocused(page.getByRole('button', { name: say('editor.cancel') }));
  await expectAccessible(page, 'remove');
  await press('editor.cancel');
  await press('editor.remove');
  await press('editor.remove-confirm');
  await expectSaved(2);
  expect(await questions()).toEqual(['q1']);
});

test('two editors of one case choose between their edits, and those of other cases both stand', async () => {
  await world.saveCases(checkedCases(2));
  const edit = async (id, input) => {
    const editor = await open(`?case=${id}&do=edit`);
    await editor.question.fill(input);
    return editor;
  };
  const [first, second, other] = [await edit('c0', 'first'), await edit('c0', 'second'), await edit('c1', 'other')];
  await first.press('save-version');
  await first.expectSaved(2);
  await other.press('save-version');
  await other.expectSaved(3);

  await second.page.reload();
  await second.press('save-version');
  await expectVisible(second.dialog.locator('del').getByText('first'));
  expect(await second.question.inputValue()).toBe('second');
  expect(await questions()).toEqual(['first', 'other']);
  await expectAccessible(second.page, 'conflict');
  await second.press('conflict.mine');
  await second.expectSaved(4);
  expect(await questions()).toEqual(['second', 'other']);
});

test('an edit of a case that someone else has removed is kept until it is given up', async () => {
  await world.saveCases(checkedCases(2));
  const { page, say, question, press } = await open('?case=c1&do=edit');
  await question.fill('mine');
  await world.saveCases(checkedCases(1));
  await press('save-version');
  await expectVisible(page.getByText(say('conflict.gone')));
  expect(await question.inputValue()).toBe('mine');
  await press('conflict.theirs');
  await expectGone(question);
  expect(await questions()).toEqual(['q0']);
});

test('an edit that a gate forbids is refused, and kept when the drawer is closed', async () => {
  await world.saveDraft();
  await world.saveCases(checkedCases(2));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', metric: 'pass', min: 0.5 }]);
  const { page, text, question, press } = await open('?case=c0&do=edit', { permissions: ['view', 'manage'] });
  await question.fill('easier');
  await press('save-version');
  await expectVisible(page.getByText(text('errors.gated-cases')));
  await expectAccessible(page, 'gated');
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'q0' }).click();
  await press('editor.continue');
  expect(await question.inputValue()).toBe('easier');
  expect(await questions()).toEqual(['q0', 'q1']);
});
