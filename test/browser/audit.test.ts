import { withoutTriggers } from '../audit/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, judgedCases } from '../support/world.ts';
import { expectAccessible, expectGone, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;

test('an auditor filters the log, opens an entry, and is told where the chain is broken', async () => {
  const { specHash } = await world.run(checkedCases(2));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.9 }]);
  await world.publish({ specHash, override: { reason: 'Retter en feil som haster' } });
  const { page, text } = await portal.open('/audit', { language: 'nb' });
  const entry = (action) => page.getByRole('link', { name: text(`audit.audit-actions.${action}`) });
  await expectVisible(entry('run-started'));
  await expectAccessible(page, 'audit');

  await page.getByLabel(text('audit.column.description'), { exact: true }).selectOption('gate-overridden');
  await expectGone(entry('run-started'));
  await entry('gate-overridden').click();
  await expectVisible(page.getByRole('dialog').getByText('Retter en feil som haster'));
  await page.keyboard.press('Escape');

  const verify = page.getByRole('link', { name: text('portalAudit.verify.title') });
  await verify.click();
  await expectVisible(page.getByText(text('audit.finding.intact', { count: 6 })));
  await expectAccessible(page, 'audit-verified');
  await page.keyboard.press('Escape');
  await withoutTriggers(world, 'audit_log', "UPDATE audit_log SET actor = 'other' WHERE seq = 3");
  await verify.click();
  await expectVisible(page.getByText(text('audit.finding.changed', { seq: 3 })));
});

slowTest(
  'a mistyped receipt is pointed out at its field, and one from another log is not taken for proof',
  async () => {
    await world.saveDraft();
    const { hash } = (await portal.http('get', '/audit-log/verification')).body.head;
    const { page, text } = await portal.open('/audit?do=verify', { language: 'nb' });
    await page.getByText(text('portalAudit.verify.against')).click();
    const check = async (receipt) => {
      await page.getByRole('textbox', { name: text('portalAudit.verify.head') }).fill(receipt);
      await page.keyboard.press('Enter');
    };
    await check(`1:${hash[0] === 'a' ? 'b' : 'a'}${hash.slice(1)}`);
    await expectVisible(page.getByText(text('input.mistyped-head')));
    await expectGone(page.getByText(text('portalAudit.verify.broken')));
    await expectAccessible(page, 'audit-mistyped');
    await check(`1:${'0'.repeat(64)}`);
    await expectVisible(page.getByText(text('portalAudit.verify.other-log')));
    await check(` 1: ${hash.toUpperCase()}`);
    await expectVisible(page.getByText(text('audit.finding.holds-head', { seq: 1 })));
  },
);

slowTest('"see who changed what" shows an erased case too, and a part of a name finds who did it', async () => {
  const { specHash } = await world.run(checkedCases(2));
  await world.publish({ specHash, override: { reason: 'Haster' } });
  await portal.http('post', '/test-sets/basics/erasures').send({ case: 'c0', reason: 'Sak 27/1' }).expect(200);
  const { page, text } = await portal.open('/services/assistant/versions/1', { language: 'nb' });
  await page.getByRole('link', { name: text('portalEvidence.log') }).click();
  const erased = page.getByRole('link', { name: text('audit.audit-actions.case-erased') });
  await expectVisible(erased);
  const who = page.getByLabel(text('audit.column.actor'), { exact: true });
  await who.fill('ingen');
  await expectVisible(page.getByText(text('portalAudit.no-match.title')));
  await expectAccessible(page, 'audit-no-match');
  await who.fill('TEST');
  await expectVisible(erased);
});

test('a case is erased from its test set, and shows as erased in a run', async () => {
  const run = await world.run(judgedCases(2));
  const { page, text } = await portal.open('/test-sets/basics?case=c0', { language: 'nb' });
  await page.getByRole('link', { name: text('portalAudit.erase.title') }).click();
  await page.getByLabel(text('audit.column.reason')).fill('Sak 27/1');
  await expectAccessible(page, 'erase-case');
  await page.getByRole('button', { name: text('portalAudit.erase.confirm') }).click();
  await expectVisible(page.getByText(text('portalAudit.erase.in-version', { count: 1 })));
  await expectAccessible(page, 'erased-in-set');
  await page.getByRole('button', { name: text('portalAudit.erase.leave-out') }).click();
  await expectVisible(page.getByText(text('portalTestSets.saved', { version: 2 })));

  await page.goto(page.url().replace(/test-sets.*/, `runs/${run.id}`));
  await page.getByRole('link', { name: text('portalAudit.erase.case') }).click();
  await expectVisible(page.getByRole('dialog').getByText(text('audit.erased')));
  await expectAccessible(page, 'erased-in-run');
});

test('the retention is set with a reason, and a run is expired at once', async () => {
  const run = await world.run(checkedCases(1));
  const { page, text } = await portal.open('/retention', { language: 'nb' });
  await page.getByLabel(text('portalAudit.retention.limited')).check();
  await page.getByLabel(text('portalAudit.retention.days'), { exact: true }).fill('90');
  await expectAccessible(page, 'retention');
  await page.getByRole('button', { name: text('portalAudit.retention.save') }).click();
  await page.getByLabel(text('portalAudit.reason.optional')).fill('Ny rutine på huset');
  await page.getByRole('button', { name: text('portalAudit.retention.confirm'), exact: true }).click();
  await expectGone(page.getByRole('dialog'));
  expect((await portal.http('get', '/audit-log')).body.items[0]).toMatchObject({
    reason: 'Ny rutine på huset',
    details: { days: 90 },
  });

  await page.goto(page.url().replace(/retention.*/, `runs/${run.id}?view=about`));
  const expire = { name: text('portalAudit.expire.label') };
  await page.getByRole('button', expire).click();
  await page.getByRole('dialog').getByRole('button', expire).click();
  await page.getByRole('link', { name: text('portalRuns.run.view.answers') }).click();
  await expectVisible(page.getByText(text('portalAudit.erase.answer')));
});
