import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { atLeast, failing, openQuality } from './support/quality.ts';

const portal = usePortal();
const { world } = portal;

const versions = async () => (await portal.http('get', '/services/assistant/versions')).body.items;

/** Four of five pass. */
async function runAgainst(min) {
  world.answer = failing(1);
  const { specHash } = await world.run(checkedCases(5));
  await world.saveGate([atLeast(min)]);
  return specHash;
}

test('what was shown is published, although the draft has been changed since', async () => {
  const specHash = await runAgainst(0.8);
  const { page, text, link, button, field, expectSaid } = await openQuality(portal, '/draft');
  await page.getByLabel(text('portal.spec.instructions')).fill('Ulagret.');
  await link('step.publish.action').click();
  await expectSaid('publish.unsaved');
  await field('publish.note').fill('Se sak 12.');
  await world.saveDraft({ ...SPEC, instructions: 'Uprøvd.' });
  await page.reload();
  await expectSaid('publish.moved-on');
  await field('publish.confirm').check();
  await button('step.publish.action').click();
  await link('version', { version: 1 }).click();
  await expectVisible(page.getByText('Se sak 12.'));
  expect(await versions()).toMatchObject([{ specHash, override: null }]);
});

test.each(TRIED_LANGUAGES)('in %s, an exception needs a reason, which stays in plain sight', async (language) => {
  await runAgainst(1);
  const { page, link, button, field, expectSaid } = await openQuality(portal, '', { language });
  await link('publish.exception').click();
  await field('publish.confirm').check();
  await button('publish.exception').click();
  await expectFocused(field('publish.reason'));
  await expectAccessible(page, 'quality-exception');
  await field('publish.reason').fill('<i>Haster</i>');
  await button('publish.exception').click();

  await expectSaid('publish.done', { version: 1 });
  await expectSaid('answer.published.fail');
  await expectSaid('versions.verdict.fail');
  await expectVisible(page.getByText('<i>Haster</i>'));
  await expectAccessible(page, 'quality-versions');
  await link('version', { version: 1 }).click();
  await expectSaid('versions.confirmed', { actor: 'tester' });
  await expectAccessible(page, 'quality-version');
});

test('an abandoned reason and note are kept for their own draft, and not filled in for another', async () => {
  const first = await runAgainst(1);
  const { specHash: second } = await world.saveDraft({ ...SPEC, instructions: 'Annet.' });
  const { page, field } = await openQuality(portal, `?publish=${first}`);
  await field('publish.reason').fill('Haster.');
  await field('publish.note').fill('Sak 12.');
  const typedFor = async (specHash) => {
    await page.goto(portal.url(`/services/assistant?publish=${specHash}`));
    await page.reload();
    return [await field('publish.reason').inputValue(), await field('publish.note').inputValue()];
  };
  expect(await typedFor(second)).toEqual(['', '']);
  expect(await typedFor(first)).toEqual(['Haster.', 'Sak 12.']);
});

slowTest('the reason for a change of the gate is discarded with the change', async () => {
  await runAgainst(1);
  const { page, text, button } = await openQuality(portal, '/gate');
  const reason = page.getByLabel(text('portalAudit.reason.optional'));
  await button('gate.edit').click();
  await reason.fill('Forlatt.');
  await button('editing.discard').click();
  await button('gate.edit').click();
  expect(await reason.inputValue()).toBe('');
});

test('a gate that was tightened meanwhile refuses, keeps the note, and asks for a new confirmation', async () => {
  await runAgainst(0.8);
  const { page, text, link, button, field } = await openQuality(portal);
  await link('step.publish.action').click();
  await field('publish.note').fill('Vurdert.');
  await field('publish.confirm').check();
  await world.saveGate([atLeast(1)]);
  await button('step.publish.action').click();
  await expectVisible(page.getByText(text('errors.gate-not-passed')));
  expect([await field('publish.note').inputValue(), await field('publish.confirm').isChecked()]).toEqual([
    'Vurdert.',
    false,
  ]);
  expect(await versions()).toEqual([]);
});

slowTest('a publisher who may not make exceptions is told so', async () => {
  const specHash = await runAgainst(1);
  const { page, text } = await openQuality(portal, `?publish=${specHash}`, { permissions: ['view', 'publish'] });
  const drawer = page.getByRole('dialog');
  await expectVisible(drawer.getByText(text('portal.permission.override-gates')));
  await expectVisible(drawer.getByRole('button', { name: text('portalQuality.publish.exception'), disabled: true }));
  await expectAccessible(page);
});
