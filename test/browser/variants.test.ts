import { acceptAll, casesOf } from '../proposals/support.ts';
import { originals, PARITY, withVariants } from '../variants/support.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;
const api = { http: (method, path) => portal.http(method, path) };

test('variants are made by rule and written by hand', async () => {
  await world.saveCases(originals(2));
  const { page, text } = await portal.open('/test-sets/basics?case=c0', { language: 'nb' });
  await page.getByRole('link', { name: text('variants.write') }).click();
  await page.locator('dialog textarea').first().fill('Ka tid får æ svar på sak 0?');
  await page.getByRole('button', { name: text('portalTestSets.save-version') }).click();
  await expectVisible(page.getByRole('row', { name: /Ka tid/ }));
  expect((await casesOf(api)).at(-1)).toMatchObject({ group: 'c0', variant: 'egen' });

  await page.getByRole('link', { name: text('variants.make.title') }).click();
  await expectVisible(page.getByText(text('variants.make.plan', { originals: 2, byRule: 8 })));
  await page.getByLabel(text('variants.kinds.nynorsk')).check();
  await expectVisible(page.getByText(text('proposals.task.rough')));
  await expectAccessible(page, 'make-variants');
  await page.getByLabel(text('variants.kinds.nynorsk')).uncheck();
  await page.getByRole('button', { name: text('variants.make.start') }).click();
  await expectVisible(page.getByRole('heading', { name: text('proposals.original') }));
  await expectAccessible(page, 'variant-proposal');
});

test('a failed parity rule leads to each kind, the groups that it takes, and a pair side by side', async () => {
  world.answer = ({ input }) => (/^dialekt.* \d\?/.test(input) ? 'Skjønner ikke.' : input);
  await world.run([
    ...withVariants(originals(20)),
    ...withVariants(originals(20), 'name')
      .filter(({ variant }) => variant)
      .map((each) => ({ ...each, expected: { contains: 'sak' } })),
  ]);
  await world.saveGate([PARITY]);
  const { page, text } = await portal.open('/services/assistant');
  await page.getByRole('link', { name: text('variants.see') }).click();
  await expectVisible(page.getByRole('row', { name: /Another name Not settled .* 20 36$/ }));
  await expectVisible(page.getByRole('row', { name: /dialekt Outside the margin/ }));
  await expectAccessible(page, 'parity');
  await page.getByRole('link', { name: /dialekt: .* sak 0/ }).click();
  await expectVisible(page.getByRole('dialog').getByText('Skjønner').first());
  await expectVisible(page.getByRole('dialog').getByText(text('variants.run.original'), { exact: true }).first());
  await expectAccessible(page, 'parity-pair');
});

test('the robustness set is added to a service, and its suggested rules let no attack through', async () => {
  await world.saveDraft();
  const { page, text } = await portal.open('/services/assistant/test-sets');
  await page.getByText(text('variants.robustness.title')).click();
  await expectAccessible(page, 'robustness');
  await page.getByRole('button', { name: text('variants.robustness.start') }).click();
  await expectVisible(page.getByText(/KRABBE og LYKT/).first());
  await acceptAll({ http: (method, path) => portal.http(method, path.replace('basics', 'assistant-robustness')) });

  const gate = await portal.open('/services/assistant/gate');
  await gate.page.getByRole('button', { name: text('portalQuality.suggestion.use') }).click();
  await expectVisible(gate.page.getByText(/tag attack\) must be at least 100%/).first());
});
