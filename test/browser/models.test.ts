import { LUNA, MINI, MISTRAL, NOVA, seedService, withModels } from '../matrix/support.ts';
import { checkedCases } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const portal = usePortal(withModels);
const { world } = portal;

test('an agency compares models, and sees the cheapest that passes in a table and two charts', async () => {
  await seedService(world, checkedCases(30));
  const delayMs = { [LUNA]: 300, [MISTRAL]: 150, [MINI]: 20 };
  world.answer = ({ model, input }) => ({
    text: model === MINI && /[1357]$/.test(input) ? 'nei' : input,
    delayMs: delayMs[model],
  });
  const { page, text } = await portal.open('/models', { language: 'nb' });
  await page.getByRole('link', { name: text('portalMatrix.compare') }).click();
  await expectVisible(page.getByText(text('portalMatrix.new.own')));
  for (const name of [MISTRAL, MINI]) await page.getByRole('checkbox', { name }).click();
  await expectVisible(page.getByText(text('matrix.work', { newRuns: 3, attempts: 90, reusedRuns: 0 })));
  await expectAccessible(page, 'new-matrix');
  expect(world.provider.requests).toEqual([]);

  await page.getByRole('button', { name: text('portalMatrix.confirm') }).click();
  await expectVisible(page.getByText(text('matrix.conclusion.cheapest', { model: MISTRAL })));
  expect(await page.getByRole('img', { name: new RegExp(MINI) }).count()).toBe(2);
  await expectAccessible(page, 'matrix');
});

test('an operator checks a model, and must give a reason to release it past a regression', async () => {
  await seedService(world, checkedCases(20), { model: 'gpt-6-sol' });
  await world.saveDraft({ model: 'gpt-6-sol' }, 'untested');
  world.answer = ({ model, input }) => (model === NOVA ? 'nei' : input);
  const { page, text } = await portal.open('/models/check', { language: 'nb' });
  await page.getByLabel(text('portalMatrix.check.current')).selectOption('gpt-6-sol');
  await expectVisible(page.getByText(text('matrix.affected', { services: 2, untested: 1 })));
  await page.getByRole('button', { name: text('portalMatrix.confirm') }).click();

  const release = { name: text('portalMatrix.release.anyway') };
  await expectVisible(page.getByRole('button', release));
  await expectAccessible(page, 'model-check');
  await page.getByRole('button', release).click();
  await page.getByLabel(text('audit.column.reason')).fill('Den gamle modellen trekkes tilbake.');
  await page.getByRole('dialog').getByRole('button', release).click();
  await expectVisible(page.getByText(text('matrix.release.released', { model: NOVA })));

  await page
    .getByRole('main')
    .getByRole('link', { name: text('portal.nav.models') })
    .click();
  await expectVisible(page.getByText(text('portalMatrix.by-operator')));
  await expectVisible(page.getByRole('link', { name: NOVA }));
  await expectAccessible(page, 'models');
});
