import { pdfOf } from '../documents/files.ts';
import { drafter, handbook, ruleOf } from '../documents/support.ts';
import { casesOf, listed, propose, stored } from '../proposals/support.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;
const api = { http: (method, path) => portal.http(method, path) };

test('proposals are gone through by keyboard, an edit outlives a reload and a conflict, and one version is saved', async () => {
  const origin = {
    kind: 'document',
    model: 'gpt-6-luna',
    document: { name: 'klage.pdf', version: 1, quote: 'tre uker' },
  };
  const passage = 'Klagefristen er tre uker fra du fikk vedtaket.';
  await propose(
    world,
    ['Første?', 'Andre?', 'Tredje?'].map((input, n) => ({ case: stored(`c${n}`, input), origin, passage })),
  );
  const { page, text } = await portal.open('/test-sets', { language: 'nb' });
  await page.getByRole('link', { name: 'basics' }).click();
  const inTurn = (input) => expectVisible(page.getByRole('definition').getByText(input));
  const press = async (key, next) => {
    await expectFocused(page.locator('.proposal-card:not([aria-busy=true])'));
    await page.keyboard.press(key);
    if (next) await inTurn(next);
  };
  await inTurn('Første?');
  await expectVisible(page.locator('mark').getByText('tre uker'));
  await expectVisible(page.getByText(text('proposals.origin.badge'), { exact: true }));
  await expectAccessible(page, 'proposal');

  await press('r', 'Andre?');
  await press('u', 'Første?');
  await press('a', 'Andre?');
  await press('n', 'Tredje?');
  await press('r');
  await expectVisible(page.getByText(text('proposals.empty.passed')));
  await press('n', 'Andre?');
  await press('e');
  await expectFocused(page.locator('textarea').first());
  await page.keyboard.press('Control+a');
  await page.keyboard.type('Endret?');
  await page.reload();
  await expectFocused(page.locator('textarea').first());
  await expectAccessible(page, 'proposal-edit');

  const { id } = (await listed(api)).items[1];
  await portal
    .http('put', `/test-sets/basics/proposals/${id}`)
    .send({ decision: 'waiting', case: stored('x', 'Deres?') });
  await page.keyboard.press('Control+Enter');
  await page.getByRole('button', { name: text('proposals.editor.mine') }).click();
  await page.getByRole('button', { name: text('proposals.save', { count: 2 }) }).click();
  await page.getByRole('link', { name: text('proposals.open-test-set') }).click();
  await expectVisible(page.getByRole('row', { name: /Endret/ }).getByText(text('proposals.origin.badge')));
  expect((await casesOf(api)).map(({ steps }) => steps[0].input)).toEqual(['Første?', 'Endret?']);
});

test('a test set is drafted from documents, and a case is flagged when its document is replaced', async () => {
  world.answer = drafter();
  const { page, text } = await portal.open('/test-sets', { language: 'nb' });
  const button = (key, params) => page.getByRole('button', { name: text(key, params) });
  const file = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  await button('documents.start').click();
  await page.getByLabel(text('documents.name')).fill('Basics');
  await button('documents.go-on').click();
  await page
    .getByLabel(text('documents.add'))
    .setInputFiles([file('skannet.pdf', pdfOf([[]])), file('regler.md', handbook(2))]);
  await expectVisible(page.getByText(text('documents.unreadable.scan')));
  await page.getByLabel(text('documents.draft.cases')).fill('1');
  await expectVisible(page.getByText(text('proposals.task.plan', { model: 'gpt-6-luna', calls: 1 })));
  await expectAccessible(page, 'documents');
  await button('documents.draft.start').click();
  await page.getByRole('link', { name: text('proposals.go-through') }).click();
  await button('proposals.move.accept').click();
  await button('proposals.save', { count: 1 }).click();
  await expectVisible(page.getByText(text('proposals.saved', { count: 1, version: 1 })));

  await page.getByRole('link', { name: text('documents.see-coverage') }).click();
  await page.getByRole('link', { name: 'regler.md' }).click();
  await expectVisible(page.getByText(ruleOf(1)));
  await expectGone(page.getByText(ruleOf(0)));
  await page.getByText(text('documents.replace-or-remove')).click();
  await page.getByLabel(text('documents.replace')).setInputFiles(file('ny.txt', ruleOf(0, 6)));
  await expectVisible(page.getByText(text('documents.saved', { version: 2, count: 1 })));
  await expectAccessible(page, 'document');
  await page.keyboard.press('Escape');
  await expectAccessible(page, 'documents-flagged');
  await button('documents.flagged.keep').click();
  await expectGone(page.getByText(text('documents.flagged.title')));
  expect((await casesOf(api))[0].origin).toMatchObject({ model: 'gpt-6-luna', document: { name: 'regler.md' } });
});
