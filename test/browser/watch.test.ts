import { checkedCases } from '../support/world.ts';
import { answersOf, watching } from '../watching/support.ts';
import { expectAccessible, expectGone, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;
const watch = watching(world);

test('staff set up a watch, are led to its alarm, read the answers behind it, and acknowledge it', async () => {
  const { specHash } = await world.run(checkedCases(20));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.5 }]);
  await world.publish({ specHash });
  const { page, text } = await portal.open('/services/assistant/watch', { language: 'nb' });
  const press = (code, role = 'button') =>
    page
      .getByRole(role, { name: text(code), exact: true })
      .last()
      .click();

  await press('portalWatch.settings.set-up');
  await page.getByLabel(text('portalWatch.settings.takes-live')).check();
  await page.getByLabel(text('portalWatch.settings.share')).fill('100');
  await page.getByLabel(text('portalWatch.settings.min')).fill('92,5');
  await expectAccessible(page, 'watch-settings');
  await press('portalWatch.settings.save');
  await expectVisible(page.getByText(text('portalWatch.settings.no-answer')));
  expect(await watch.get()).toMatchObject({ schedule: '0 6 * * *', live: { share: 1, min: 0.925 } });

  world.answer = ({ input }) => (input.length > 2 ? 'Nei.' : input);
  await press('portalWatch.settings.test-now');
  await expectVisible(page.getByRole('link', { name: text('portalWatch.alarm.compare') }));

  const sources = [{ id: 'klage', text: 'Fristen er tre uker.' }];
  const answers = answersOf(60, (n) =>
    n < 45 ? 'Fristen er tre uker.' : 'Fristen er <b>to</b> dager, ring 99887766.',
  );
  await watch.score(
    answers.map((each, n) => ({ ...each, sources, at: new Date(Date.now() - (60 - n) * 2e7).toISOString() })),
  );
  await page.goto(portal.url('/services'));
  await expectVisible(page.getByText(text('portal.attention.lead')));
  await expectAccessible(page, 'attention');
  await page
    .getByRole('link', { name: text('portal.attention.open', { service: 'assistant' }) })
    .first()
    .click();
  await press('portalWatch.alarm.answers', 'link');
  await expectVisible(page.getByRole('link', { name: 'Spørsmål a59?' }));
  await expectAccessible(page, 'watch');
  await page.getByRole('link', { name: 'Spørsmål a59?' }).click();
  await expectVisible(page.getByRole('dialog').getByText('<b>to</b> dager, ring [telefonnummer A].').first());
  await expectAccessible(page, 'live-answer');
  await page.keyboard.press('Escape');

  await page
    .getByRole('button', { name: text('portalWatch.alarm.acknowledge') })
    .first()
    .click();
  await page.getByRole('dialog').getByRole('textbox').fill('Søket bygges på nytt.');
  await page.keyboard.press('Enter');
  await expectGone(page.getByRole('dialog'));
  await expectVisible(page.getByText('Søket bygges på nytt.'));

  await press('proposals.go-through', 'link');
  await expectVisible(page.getByText('ring [telefonnummer A].').first());
  await expectAccessible(page, 'live-proposal');

  const colleague = await portal.open('/services/assistant/watch?answers=all', { permissions: ['view'] });
  await expectVisible(colleague.page.getByText('see live answers'));
  await expectGone(colleague.page.getByText('Spørsmål a59?'));
});
