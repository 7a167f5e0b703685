import { casesWith, gateSteps, specWith } from '../gates/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, fairJudge, SERVICE_MODEL } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { atLeast, openQuality } from './support/quality.ts';

const portal = usePortal();
const { world } = portal;
const { failFirst, gated } = gateSteps(world);

test.each(TRIED_LANGUAGES)('in %s, a change of cases is accepted with a reason, by one who may', async (language) => {
  await gated(checkedCases(20), [atLeast(0.8)]);
  failFirst(12);
  await world.rerun();
  await world.run(checkedCases(100));
  await world.rerun();

  const editor = await openQuality(portal, '', { language, permissions: ['view', 'manage'] });
  await editor.expectSaid('step.accept-cases.why');
  expect(await editor.button('step.accept-cases.action').getAttribute('aria-disabled')).toBe('true');

  const { page, words, button, expectSaid } = await openQuality(portal, '', { language });
  await page.getByText(words('principles.title')).click();
  await expectAccessible(page, 'quality-unaccepted');
  await button('step.accept-cases.action').click();
  await page.getByLabel(words('accept.reason')).fill('Speiler bruken.');
  await expectAccessible(page, 'quality-accept');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: words('step.accept-cases.action') })
    .click();
  await expectSaid('answer.draft.pass');
  await expectVisible(page.getByText('Speiler bruken.'));
});

slowTest('cases that cannot tell are named, and the next step opens their test set', async () => {
  await gated(casesWith({ excludes: 'hemmelig' }, 5), [atLeast(1)]);
  await world.rerun();
  const { page, text, link } = await openQuality(portal, '', { language: 'nb' });
  await expectVisible(page.getByText(text('gates.cannot-tell', { testSet: 'basics', cases: 'c0, c1, c2, c3, c4' })));
  await expectAccessible(page, 'quality-cannot-tell');
  await link('step.sharpen-cases.action').click();
  await page.waitForURL(/\/test-sets\/basics/);
});

slowTest('controls that the judge did not answer are tried again from the page', async () => {
  await gated(casesWith({ criteria: 'Er riktig' }, 5), [atLeast(1)]);
  world.judge = (request) => (request.input.includes('pannekaker') ? { error: 'bad-request' } : fairJudge(request));
  await world.rerun();
  const { page, words, button, expectSaid } = await openQuality(portal);
  const confirm = page.getByRole('dialog').getByRole('button', { name: words('step.run-controls.action') });
  await button('step.run-controls.action').click();
  await confirm.click();
  await expectSaid('decision.no-verdict');
  world.judge = fairJudge;
  await confirm.click();
  await expectSaid('answer.draft.pass');
});

slowTest('a confirming run is in the estimate and on the run, and so is another served model', async () => {
  await gated(checkedCases(20), [atLeast(0.8)]);
  failFirst(12, { servedModel: `${SERVICE_MODEL}-2026-03-01` });
  await world.rerun();
  await world.saveDraft(specWith(1));
  failFirst(0, { servedModel: `${SERVICE_MODEL}-2026-10-01` });

  const { page, text, link, button, expectSaid } = await openQuality(portal);
  await link('step.run.action').click();
  await expectVisible(page.getByText(text('spending.estimate.confirming', { count: 1 })));
  await button('start.submit').click();
  await expectVisible(page.getByText(/now serves .* as .*2026-10-01/));
  await expectVisible(page.getByRole('link', { name: text('portalRuns.run.see-confirming') }));
  await expectAccessible(page, 'run-confirmed');
  await page.goto(portal.url('/services/assistant'));
  await expectSaid('answer.draft.pass');
  await expectAccessible(page, 'quality-confirmed');
});
