import { optimise, optIn, planted, PLANTED, splitCases } from '../optimiser/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { eventually, SPEC } from '../support/world.ts';
import { expectAccessible, expectGone, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;
beforeEach(async () => {
  world.answer = planted;
  await world.saveDraft();
});

test('a service opts in, is optimised, and gets the proposal into its draft', async () => {
  await world.run(splitCases(4, 12));
  const { page, text } = await portal.open('/services/assistant/optimiser', { language: 'nb' });
  const button = (key, within = page) => within.getByRole('button', { name: text(key), exact: true });
  await button('portalOptimiser.turn-on').click();
  await page.getByLabel(text('portalOptimiser.form.budget')).fill('50');
  await expectAccessible(page, 'optimiser-start');
  await button('portalOptimiser.form.start').click();
  await eventually(async () => (await world.sql('SELECT FROM optimisations WHERE ended_at IS NOT NULL')).length);

  await expectVisible(page.getByText(text('optimiser.conclusion.better')));
  await expectVisible(page.locator('ins').filter({ hasText: PLANTED }).first());
  await expectAccessible(page, 'optimisation');
  await button('portalOptimiser.action.approve.label').click();
  await button('portalOptimiser.action.approve.label', page.getByRole('dialog')).click();
  await expectVisible(page.getByRole('link', { name: text('portalOptimiser.action.test') }));

  await page.getByRole('link', { name: text('optimiser.draft'), exact: true }).click();
  await expectVisible(page.getByRole('link', { name: text('portalOptimiser.part-of') }));
});

test('a reader sees that nothing was shown to be better, and no holdout text or cost', async () => {
  await optIn(world, splitCases(2, 8));
  world.answer = (request) => (/^HIDDEN [1-7]/.test(request.input) ? 'snart' : planted(request));
  const { id } = await optimise(world);
  const { page, text } = await portal.open(`/optimisations/${id}`, { language: 'en', permissions: ['view'] });
  await expectVisible(page.getByText(text('optimiser.conclusion.within-uncertainty')));
  await expectVisible(page.getByRole('link', { name: 'h0' }));
  await expectGone(page.getByText(/HIDDEN|NOK/));
  await expectAccessible(page, 'optimisation-uncertain');
});

slowTest('one whose run was stopped gives the cause, and offers a new start in place of resuming', async () => {
  await optIn(world, splitCases(2, 8));
  world.answer = () => ({ error: 'quota' });
  const { id } = await optimise(world);
  const { page, text } = await portal.open(`/optimisations/${id}`, { language: 'en' });
  await expectVisible(page.getByText(text('optimiser.stop.quota-spent', { model: SPEC.model })));
  await expectGone(page.getByText(/resume/i));
  await expectAccessible(page, 'optimisation-stopped');
  await page.getByRole('link', { name: text('portalOptimiser.action.again') }).click();
  await expectVisible(page.getByRole('button', { name: text('portalOptimiser.form.start') }));
});
