import { casesOf, listed, propose, stored } from '../proposals/support.ts';
import { expectAccessible, expectFocused, expectVisible } from './support/checks.ts';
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
