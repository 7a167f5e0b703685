import { TestSets } from '#platform';
import { slowTest } from '../support/exhaustive.ts';
import { times } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { MARKUP } from './support/runs.ts';
import { openUpload } from './support/upload.ts';

const portal = usePortal();
const { world } = portal;

const asking = (id, input, reference, more) => ({ id, input, expected: { reference }, ...more });
const DEADLINE = asking('frist', 'Hvor lang er klagefirsten?', 'Tre uker.');
const FEE = asking('gebyr', 'Hva koster en byggesøknad?', 'Se gebyrlisten.');
const GARAGE = asking('garasje', 'Må jeg søke om å bygge garasje?', 'Ikke under 50 kvadratmeter.');

const REWORDED = 'Hvor lang er klagefristen?';
const UNLIKE = 'Hvor mye må jeg betale kommunen?';
const FILE = `Spørsmål;Fasit\n${REWORDED};Tre uker.\n${UNLIKE};Det står i regulativet.\n${GARAGE.input};Nei.`;

const saveAs = (actor, cases) => world.host.get(TestSets).save({ ...world.caller, actor }, 'basics', cases);
const savedCases = async () => (await portal.http('get', '/test-sets/basics/versions/latest/cases')).body.items;
const questionsById = async () => Object.fromEntries((await savedCases()).map(({ id, steps }) => [id, steps[0].input]));

async function upload(content, options) {
  const opened = await openUpload(portal, '/test-sets/basics?upload=version', options);
  const { page, say, field, expectSaid, choose } = opened;
  await choose('neste.csv', content);
  return {
    ...opened,
    table: (kind, total) => page.getByRole('table', { name: say(`listed.${kind}.title`, { total }) }),
    pairing: (row) => field('pairing.of', { row }),
    expectCounts: (added, changed, removed, basedOn = 1) =>
      expectSaid('preview.changes', { testSet: 'basics', basedOn, added, changed, removed, unchanged: 0 }),
  };
}

test.each(TRIED_LANGUAGES)('the preview lists each change in %s, and warns of what others saved', async (language) => {
  await saveAs('kari', [DEADLINE, FEE, GARAGE, asking('markup', MARKUP, 'Tekst.')]);
  const { page, say, table, expectSaid } = await upload(FILE, { language });
  await expectSaid('preview.by-others', { count: 4 });
  const cellsOf = (name) => table('written', 3).getByRole('row', { name }).getByRole('cell').allInnerTexts();
  expect(await cellsOf(say('listed.place', { row: 1 }))).toEqual([
    expect.stringMatching(/klagefirsten[^]*kari/),
    expect.stringContaining('klagefristen'),
  ]);
  expect((await cellsOf(say('listed.place', { row: 3 })))[1]).toContain(say('listed.elsewhere'));
  await expectVisible(table('removed', 2).getByText(FEE.input));
  await expectVisible(table('removed', 2).getByText(MARKUP));
  expect(await page.locator('main :is(img, b)').count()).toBe(0);
  await expectAccessible(page, 'import-changes');
});

slowTest("a file that adds removes nothing, and one's own cases bring no warning", async () => {
  await saveAs('tester', [DEADLINE, FEE]);
  const { page, field, expectSaid, expectCounts, save } = await upload(`Spørsmål;Fasit\n${GARAGE.input};Nei.`);
  await expectCounts(1, 0, 2);
  expect(await page.getByRole('alert').count()).toBe(0);
  await field('mode.add.label').check();
  await expectSaid('preview.additions', { testSet: 'basics', basedOn: 1, added: 1, changed: 0 });
  await save(2);
  expect(Object.values(await questionsById())).toEqual([DEADLINE.input, FEE.input, GARAGE.input]);
});

test.each(TRIED_LANGUAGES)('a corrected pairing in %s is the one that is saved', async (language) => {
  await saveAs('tester', [DEADLINE, FEE, GARAGE]);
  const { page, pairing, expectCounts, save } = await upload(FILE, { language });
  await expectCounts(1, 2, 1);
  await pairing(2).selectOption('gebyr');
  await expectCounts(0, 3, 0);
  await pairing(1).focus();
  await pairing(1).selectOption('');
  await expectCounts(1, 2, 1);
  await expectFocused(pairing(1));
  await expectAccessible(page, 'import-corrected');
  await save(2);
  const { gebyr, garasje, ...added } = await questionsById();
  expect({ gebyr, garasje }).toEqual({ gebyr: UNLIKE, garasje: GARAGE.input });
  expect(Object.entries(added)).toEqual([[expect.stringMatching(/^case-/), REWORDED]]);
});

slowTest('a correction can be undone, and goes with its file and its reading', async () => {
  await saveAs('tester', [DEADLINE, FEE, GARAGE]);
  const { button, field, choose, pairing, expectCounts } = await upload(FILE);
  const undo = button('pairing.undo-of', { row: 2 });
  for (const drop of [
    () => undo.click(),
    () => choose('neste.csv', `${FILE}\n`),
    () => field('answers.exact.label').check(),
  ]) {
    await pairing(2).selectOption('gebyr');
    await expectCounts(0, 3, 0);
    await drop();
    await expectGone(undo);
    await expectCounts(1, 2, 1);
  }
});

test("a correction that a colleague's version has outdated stops the saving until it is undone", async () => {
  await saveAs('tester', [DEADLINE, FEE, GARAGE]);
  const { page, button, pairing, expectSaid, expectCounts, save } = await upload(FILE, { language: 'nb' });
  await pairing(2).selectOption('gebyr');
  await expectCounts(0, 3, 0);
  await portal
    .http('post', '/test-sets/basics/edits')
    .send({ basedOn: 1, remove: ['gebyr'] })
    .expect(201);
  await button('save-version').click();
  await expectSaid('findings.bad-pair');
  await expectCounts(1, 2, 0, 2);
  await expectAccessible(page, 'import-outdated-correction');
  await button('pairing.undo-of', { row: 2 }).click();
  await save(3);
});

test('a long list starts short, and hides no removed case behind the added ones', async () => {
  await saveAs('tester', [FEE]);
  const rows = times(12, (n) => `Spørsmål ${n};Svar ${n}`);
  const { page, text, table, pairing } = await upload(['Spørsmål;Fasit', ...rows].join('\n'));
  await expectVisible(table('removed', 1).getByText(FEE.input));
  await expectGone(pairing(12));
  await page.getByRole('button', { name: text('portal.list.more') }).click();
  await expectVisible(pairing(12));
});

describe('a file that calls a locked case open', () => {
  const CALLS_OPEN = `Spørsmål;Fasit;Del\n${DEADLINE.input};Tre uker.;åpen\n${FEE.input};Ingenting.;åpen`;
  const splits = async () => (await savedCases()).map(({ split }) => split);
  beforeEach(() => saveAs('tester', [{ ...DEADLINE, split: 'holdout' }, FEE]));

  test('leaves it locked unless the box is ticked', async () => {
    const { field, save } = await upload(CALLS_OPEN);
    expect(await field('preview.open-locked').isChecked()).toBe(false);
    await save(2);
    expect(await splits()).toEqual(['holdout', 'open']);
  });

  test.each(TRIED_LANGUAGES)('opens it in %s once the box is ticked for that very file', async (language) => {
    const { page, field, expectSaid, choose, save } = await upload(CALLS_OPEN, { language });
    await field('preview.open-locked').check();
    await choose('neste.csv', `${CALLS_OPEN}\n`);
    await expectVisible(field('preview.open-locked').and(page.locator(':not(:checked)')));
    await field('preview.open-locked').check();
    await expectSaid('listed.becomes.open');
    await expectAccessible(page, 'import-opens');
    await save(2);
    expect(await splits()).toEqual(['open', 'open']);
  });

  test('gives no box to someone who may not see it', async () => {
    const { field, expectCounts, save } = await upload(CALLS_OPEN, { permissions: ['view', 'manage'] });
    await expectCounts(0, 1, 0);
    await expectGone(field('preview.open-locked'));
    await save(2);
    expect(await splits()).toEqual(['holdout', 'open']);
  });
});
