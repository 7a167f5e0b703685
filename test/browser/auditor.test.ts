import { readFileSync } from 'node:fs';
import { verifyEvidence } from '#formats';
import { publishTwice } from '../evidence/support.ts';
import { JUDGE_MODEL } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('an auditor takes the evidence of a published version, and follows it to a single verdict', async () => {
  await publishTwice(world);
  // The header that `open` gives permissions in is not sent with a download.
  portal.access = (caller) => ({ ...caller, permissions: ['view', 'audit'] });
  const { page, text } = await portal.open('/services/assistant/versions', { language: 'nb' });
  const follow = (name) => page.getByRole('link', { name }).first().click();
  await follow(text('portalQuality.version', { version: 2 }));
  await expectVisible(page.getByText(text('evidence.release.passed')));
  await page.getByRole('button', { name: text('portalEvidence.file.check') }).click();
  await expectVisible(page.getByText(text('portalEvidence.file.unchanged')));
  await page.getByText(text('portalEvidence.file.alone')).click();
  await expectAccessible(page, 'version');

  const key = /--key (\w+)/.exec(await page.getByText(/^etterprov evidence verify/).textContent())[1];
  const file = async () =>
    verifyEvidence(JSON.parse(await downloaded(page, text('portalEvidence.file.download'))), [key]);
  expect(await file()).toMatchObject({ status: 'verified', texts: [] });
  await page.getByLabel(text('portalEvidence.file.texts')).check();
  const { status, texts } = await file();
  expect([status, texts.length]).toEqual(['verified', 10]);

  await page.getByRole('table').getByRole('link', { name: JUDGE_MODEL }).first().click();
  await follow(text('portalProvenance.run.see-verdicts'));
  await follow('ÅPEN gebyr');
  await follow(text('portalProvenance.verdict.open'));
  await expectVisible(page.getByRole('heading', { name: text('portalProvenance.verdict.replied') }));
  await expectVisible(page.getByText('Vurdert: ÅPEN er riktig').first());
});

test('the report stands alone, and is accessible also on a narrow screen', async () => {
  await publishTwice(world);
  const { page, text } = await portal.open('/services/assistant/versions/2', { language: 'nb' });
  const report = await page.context().newPage();
  await report.setContent(await downloaded(page, text('portalEvidence.report')));
  await expectVisible(
    report.getByRole('heading', { name: text('evidence.report.title', { service: 'assistant', version: 2 }) }),
  );
  // Its own policy would drop a style that does not fit its hash.
  expect(await report.evaluate(`getComputedStyle(document.querySelector('main')).maxWidth`)).toBe('800px');
  await expectAccessible(report, 'report');
});

test('a version is withdrawn with a reason, and is then marked in the list and in the report for the period', async () => {
  await publishTwice(world);
  const { page, text } = await portal.open('/services/assistant/versions/2', { language: 'nb' });
  const name = text('statements.withdraw.action', { version: 2 });
  await page.getByRole('button', { name }).click();
  await page.getByLabel(text('audit.column.reason')).fill('Oppgir feil klagefrist.');
  await page.getByRole('dialog').getByRole('button', { name }).click();
  await expectVisible(page.getByText(text('statements.withdrawal.lead')));
  await expectAccessible(page, 'withdrawn-version');
  await page.getByRole('link', { name: text('portalQuality.versions.title') }).click();
  await expectVisible(page.getByText(text('statements.in-use', { version: 1 })));
  await expectVisible(page.getByText('Oppgir feil klagefrist.'));
  await expectAccessible(page, 'withdrawn-in-list');

  await page.getByRole('link', { name: text('portalQuality.tabs.watch'), exact: true }).click();
  const report = await page.context().newPage();
  await report.setContent(await downloaded(page, text('period.form.report')));
  await expectVisible(report.getByText('Oppgir feil klagefrist.'));
  await expectAccessible(report, 'period-report');
});
