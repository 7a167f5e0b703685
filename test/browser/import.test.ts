import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { xlsxOf } from '../../libs/formats/exports/xlsx.ts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, times } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { openUpload } from './support/upload.ts';

const portal = usePortal((settings) => ({ ...settings, limits: { fileBytes: 100_000 } }));
const { world } = portal;

const NEW = '/test-sets?upload=new';
const NEXT = '/test-sets/basics?upload=version';
const CLEAN =
  'Spørsmål;Fasit;Emner\nHvor lang er klagefristen?;Tre uker.;klage\n<img src=x> Hva koster det?;<b>Ingenting.</b>;gebyr';

const read = async (path) => (await portal.http('get', path)).body.items;
const savedCases = (testSet) => read(`/test-sets/${encodeURIComponent(testSet)}/versions/latest/cases`);
const expectations = async (testSet) => (await savedCases(testSet)).map(({ steps }) => steps[0].expected);

const open = (path, options) => openUpload(portal, path, options);

test.each(TRIED_LANGUAGES)('a clean file takes two clicks in %s, and its markup shows as text', async (language) => {
  const { page, expectSaid, save } = await open(NEW, { language });
  await expectSaid('upload.drop');
  await expectAccessible(page, 'upload');
  const chooser = page.waitForEvent('filechooser');
  await page.locator('.ds-file-upload').click();
  await (await chooser).setFiles({ name: 'Spørsmål om klage.csv', mimeType: 'text/csv', buffer: Buffer.from(CLEAN) });
  await expectSaid('preview.ready', { count: 2 });
  await expectVisible(page.getByRole('rowheader', { name: '<img src=x> Hva koster det?' }));
  expect(await page.locator('main :is(img, b)').count()).toBe(0);
  await expectAccessible(page, 'preview');
  expect(await read('/test-sets')).toEqual([]);
  await save();
  expect(await expectations('spørsmål-om-klage')).toEqual([
    { reference: 'Tre uker.' },
    { reference: '<b>Ingenting.</b>' },
  ]);
});

test('pasted rows survive a reload, can be matched exactly, and join the service that they came from', async () => {
  await world.saveDraft();
  const { page, say, button, field } = await open(`${NEW}&service=assistant`, { language: 'nb' });
  await page.getByRole('link', { name: say('upload.source.paste') }).click();
  await field('upload.rows').fill('Spørsmål\tFasit\nPostnummer?\t0151');
  await field('upload.name').fill('postnummer');
  await page.reload();
  await field('answers.exact.label').check();
  await expectVisible(page.getByText(`${say('expected.equals')}: 0151`));
  await expectAccessible(page, 'paste');
  await button('upload.save').click();
  await page.waitForURL(portal.url('/services/assistant'));
  expect(await read('/services/assistant/test-sets')).toEqual(['postnummer']);
  expect(await expectations('postnummer')).toEqual([{ equals: ['0151'] }]);
});

test.each(TRIED_LANGUAGES)(
  'unknown columns stop the saving in %s until they are mapped or left out',
  async (language) => {
    const { page, say, button, field, expectSaid, choose, save } = await open(NEW, { language });
    await choose('saker.csv', 'Henvendelse,a=b,Saksbehandler,Dato\nFrist?,tre uker|klage,NN,i går');
    await expectSaid('findings.no-input-column');
    await expectVisible(page.getByRole('button', { name: say('upload.save'), disabled: true }));
    await expectGone(field('reading.separator'));
    await expectAccessible(page, 'unknown-columns');
    await field('columns.meaning-of', { name: 'Henvendelse' }).selectOption('input');
    await field('columns.meaning-of', { name: 'a=b' }).selectOption('contains');
    await button('columns.ignore-rest').click();
    await field('reading.separator').fill('|');
    await page.keyboard.press('Enter');
    await expectVisible(page.getByText('tre uker · klage'));
    await expectAccessible(page, 'mapped');
    await save();
    expect(await expectations('saker')).toEqual([{ contains: ['tre uker', 'klage'] }]);
  },
);

slowTest('every problem is listed by its place, and the corrected file is read anew', async () => {
  const { page, text, button, expectSaid, choose, save } = await open(NEW, { language: 'nb' });
  const rows = (split) => ['Spørsmål;Fasit;Del', ...times(12, (n) => `Spørsmål ${n};Ja;${split}`)].join('\n');
  await choose('deler.csv', rows('kanskje'));
  await expectSaid('preview.has-problems', { count: 12 });
  await expectAccessible(page, 'problems');
  await page.getByRole('button', { name: text('portal.list.more') }).click();
  await expectVisible(page.getByRole('rowheader', { name: 'rad 13, kolonne Del' }));
  await button('upload.save').click({ force: true });
  expect(await read('/test-sets')).toEqual([]);
  await choose('deler.csv', rows('åpen'));
  await save();
});

slowTest('a choice that no longer fits the corrected file can be undone', async () => {
  const { button, field, expectSaid, choose, save } = await open(NEW);
  await choose('saker.csv', 'Question,Answer,Date\nWho?,You,today');
  await field('columns.meaning-of', { name: 'Date' }).selectOption('ignore');
  await choose('saker.csv', 'Question,Answer\nWho?,You');
  await expectSaid('preview.not-ready');
  await button('reading.reset').click();
  await save();
  expect(await expectations('saker')).toEqual([{ reference: 'You' }]);
});

slowTest('questions with nothing to check can be given one criterion', async () => {
  const { page, button, field, choose, save } = await open(NEW);
  await choose('questions.csv', 'Question\nWho?\nWhy?');
  await field('reading.criterion').fill('Is polite');
  await expectAccessible(page, 'criterion');
  await button('reading.apply').click();
  await save();
  expect(await expectations('questions')).toEqual(times(2, () => ({ criteria: ['Is polite'] })));
});

slowTest.each(TRIED_LANGUAGES)(
  'an index is asked about in %s, and the choice that it names is shown',
  async (language) => {
    const { page, say, field, expectSaid, choose, save } = await open(NEW, { language });
    await choose(
      'quiz.csv',
      'question,choices,answer\nHovedstad?,Bergen|Oslo|Bodø,1\nFrist?,En uke|To uker|Tre uker,2',
    );
    await expectSaid('findings.choose-choice-by');
    await expectAccessible(page, 'choice-asked');
    await field('choice-by.from-0').check();
    await expectVisible(page.getByText(`${say('expected.reference')}: B) Oslo`));
    await expectAccessible(page, 'choice-shown');
    await save();
    expect(await expectations('quiz')).toEqual([{ reference: 'B) Oslo' }, { reference: 'C) Tre uker' }]);
  },
);

test('what is dropped must be accepted, for each file anew', async () => {
  const { page, field, expectSaid, choose, save } = await open(NEW, { language: 'nb' });
  const tests = (code) =>
    JSON.stringify({
      tests: [
        {
          vars: { q: 'Frist?' },
          assert: [
            { type: 'icontains', value: 'uker' },
            { type: code, value: 'output' },
          ],
        },
      ],
    });
  await choose('promptfoo.json', tests('javascript'));
  await expectSaid('preview.has-dropped');
  await expectAccessible(page, 'dropped');
  await field('preview.accept').check();
  await expectSaid('preview.ready', { count: 1 });
  await choose('promptfoo.json', tests('python'));
  await expectSaid('preview.has-dropped');
  await field('preview.accept').check();
  await save();
  expect(await expectations('promptfoo')).toEqual([{ contains: ['uker'] }]);
});

slowTest("a workbook's sheet is chosen, and its regional settings only where they matter", async () => {
  const sheet = (name, row) => ({
    name,
    columns: [
      { heading: 'Spørsmål', width: 9 },
      { heading: 'Fasit', width: 9 },
    ],
    rows: [row],
  });
  const { page, field, expectSaid, choose, save } = await open(NEW);
  await choose(
    'satser.xlsx',
    await buffer(xlsxOf([sheet('Frister', ['Frist?', 'Tre uker']), sheet('Satser', ['Sats?', 1.5])])),
  );
  await expectSaid('preview.ready', { count: 1 });
  await expectGone(field('reading.locale'));
  await field('reading.sheet').selectOption('Satser');
  await expectSaid('findings.locale');
  await expectAccessible(page, 'workbook');
  await field('reading.locale').selectOption('nb');
  await save();
  expect(await expectations('satser')).toEqual([{ reference: '1,5' }]);
});

slowTest('the template can be downloaded, dropped and saved as it is', async () => {
  const { page, text, button, save } = await open(NEW);
  await button('upload.template').click();
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: text('portalRuns.download.format.xlsx'), exact: true }).click();
  const folder = await mkdtemp(join(tmpdir(), 'etterprov-'));
  const data = { items: [], files: [join(folder, 'mal.xlsx')], dragOperationsMask: 1 };
  await (await download).saveAs(data.files[0]);
  const zone = await page.locator('.ds-file-upload').boundingBox();
  const mouse = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await mouse.send('Input.dispatchDragEvent', { type, data, x: zone.x + 20, y: zone.y + 20 });
  await save().finally(() => rm(folder, { recursive: true }));
  expect(await savedCases('mal')).toHaveLength(4);
});

test('a new version says what it changes, and never overwrites one that the user has not seen', async () => {
  await world.saveCases(checkedCases(3));
  const { page, button, expectSaid, choose, save } = await open(NEXT);
  const changes = { testSet: 'basics', added: 1, changed: 1, unchanged: 1 };
  await choose('next.csv', 'id,input,contains\nc0,q0,q\nc1,other,q\nnew,q9,q');
  await expectSaid('preview.changes', { ...changes, basedOn: 1, removed: 1 });
  await world.run(checkedCases(5));
  await button('save-version').click();
  await expectSaid('preview.outdated');
  await expectSaid('preview.changes', { ...changes, basedOn: 2, removed: 3 });
  await expectAccessible(page, 'outdated');
  expect(await savedCases('basics')).toHaveLength(5);
  await save(3);
  expect((await savedCases('basics')).map(({ id }) => id)).toEqual(['c0', 'c1', 'new']);
});

test('a name that is unfit or taken overwrites nothing, unless the user asks for a new version', async () => {
  await world.saveCases(checkedCases(3));
  const { page, text, button, field, expectSaid, choose, save } = await open(NEW);
  await choose('basics.csv', CLEAN);
  await field('upload.name').fill('two words');
  await button('upload.save').click();
  await expectFocused(field('upload.name'));
  await expectVisible(page.getByText(text('input.name')));
  await field('upload.name').fill('basics');
  await button('upload.save').click();
  await expectVisible(page.getByText(text('errors.name-in-use', { name: 'basics' })));
  await expectAccessible(page, 'name-taken');
  await button('upload.replace-instead', { testSet: 'basics' }).click();
  await expectSaid('preview.changes', {
    testSet: 'basics',
    basedOn: 1,
    added: 2,
    changed: 0,
    removed: 3,
    unchanged: 0,
  });
  await save(2);
});

slowTest('a set can start from one written case', async () => {
  const { page, field, save } = await open(`${NEW}&source=write`, { language: 'nb' });
  await field('upload.name').fill('egne');
  await field('case.input').fill('Frist?');
  await field('expected.reference').fill('Tre uker.');
  await expectAccessible(page, 'write');
  await save();
  expect(await expectations('egne')).toEqual([{ reference: 'Tre uker.' }]);
});

slowTest('a file that is too large or of no known kind is refused with its cause', async () => {
  const { page, text, expectSaid, choose } = await open(NEW);
  await choose('notes.docx', 'x');
  await expectSaid('preview.has-problems', { count: 1 });
  await choose('large.csv', CLEAN.repeat(1000));
  await expectVisible(page.getByText(text('files.too-large', { max: 100_000 })));
  await expectAccessible(page, 'too-large');
});

slowTest('a user is told when they may not upload, or may not change gated cases', async () => {
  await world.saveDraft();
  await world.saveCases(checkedCases(3));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', metric: 'pass', min: 0.5 }]);
  const editor = await open(NEXT, { permissions: ['view', 'manage'] });
  await editor.choose('next.csv', CLEAN);
  await editor.expectSaid('preview.gated');

  const { page, text } = await open(NEXT, { permissions: ['view'] });
  await expectVisible(
    page.getByText(text('portal.needs-permission', { permission: text('portal.permission.manage') })),
  );
  expect(await page.locator('[type=file]').count()).toBe(0);
});
