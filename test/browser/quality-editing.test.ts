import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, JUDGE_MODEL, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { atLeast, openQuality } from './support/quality.ts';

const portal = usePortal((settings) => ({ ...settings, environments: ['test', 'staging'] }));
const { world } = portal;

const ADVANCED = { environment: 'staging', adoptedJudge: { model: JUDGE_MODEL, promptVersion: 'earlier' } };

const read = async (what) => (await portal.http('get', `/services/assistant/${what}`)).body;

async function openDraft(options) {
  const opened = await openQuality(portal, '/draft', options);
  return { ...opened, instructions: opened.page.getByLabel(opened.text('portal.spec.instructions')) };
}

async function seedGate(cases, rules) {
  await world.saveDraft();
  await world.saveCases(checkedCases(cases));
  await portal.http('put', '/services/assistant/test-sets/basics');
  await world.saveGate(rules, ADVANCED);
}

test.each(TRIED_LANGUAGES)('in %s, the draft shows its changes as they are typed, and keeps them', async (language) => {
  const { specHash } = await world.saveDraft();
  await world.publish({ specHash, override: { reason: 'Pilot' } });
  const { page, instructions, button, tab, expectSaid } = await openDraft({ language });
  await expectSaid('draft.no-changes');
  await instructions.fill('Svar <b>grundig</b>.');
  await tab('runs');
  await page.reload();
  await tab('draft');
  await expectVisible(page.locator('del', { hasText: 'kort' }));
  await expectVisible(page.locator('ins', { hasText: '<b>grundig</b>' }));
  await expectAccessible(page, 'quality-draft');
  await button('draft.save').click();
  await expectGone(button('editing.discard'));
  expect((await read('draft')).spec).toEqual({ ...SPEC, instructions: 'Svar <b>grundig</b>.' });
});

test('the second of two editors of a draft sees the first one, and chooses', async () => {
  await world.saveDraft();
  const [first, second] = [await openDraft(), await openDraft({ language: 'nb' })];
  const save = async ({ instructions, button }, typed) => {
    await instructions.fill(typed);
    await button('draft.save').click();
  };
  await second.instructions.fill('Andre');
  await save(first, 'Første');
  await expectGone(first.button('editing.discard'));
  await second.button('draft.save').click();
  await second.expectSaid('editing.conflict');
  await second.page.reload();
  await expectVisible(second.page.locator('del', { hasText: 'Første' }));
  expect((await read('draft')).spec.instructions).toBe('Første');
  await expectAccessible(second.page, 'quality-draft-conflict');

  await second.button('editing.keep-mine').click();
  await expectGone(second.page.getByText(second.words('editing.unsaved')));
  await save(first, 'Tredje');
  await first.button('editing.keep-theirs').click();
  expect([await first.instructions.inputValue(), (await read('draft')).spec.instructions]).toEqual(['Andre', 'Andre']);
});

test('what is typed stays when a save fails, and when it is typed during one', async () => {
  portal.expectedErrors.push(/ERR_FAILED/);
  await world.saveDraft();
  const { page, text, instructions, button } = await openDraft();
  await instructions.fill('En');
  await page.route('**/draft', (route) => route.abort(), { times: 1 });
  await button('draft.save').click();
  await expectVisible(page.getByText(text('portal.problem.no-contact')));
  await page.route('**/draft', (route) => instructions.fill('En til').then(() => route.continue()), { times: 1 });
  await Promise.all([page.waitForResponse('**/gate/decision'), button('draft.save').click()]);
  await button('draft.save').click();
  await expectGone(button('editing.discard'));
  expect(await read('draft')).toMatchObject({ revision: 3, spec: { instructions: 'En til' } });
});

test.each(TRIED_LANGUAGES)(
  'in %s, rules are edited in percent, warned of at once, and lose nothing else',
  async (language) => {
    const untouched = atLeast(2 / 3, { split: 'open', advisory: true });
    await seedGate(25, [atLeast(0.8), untouched]);
    const { page, text, words, button, field, expectSaid } = await openQuality(portal, '/gate', { language });
    await expectSaid('gate.passes', { passes: 20, cases: 25 });
    await expectAccessible(page, 'quality-gate');
    await button('gate.edit').click();
    const percent = field('rule.threshold.amount').first();
    await percent.fill('0,9');
    await page.reload();
    await button('gate.save').click();
    await expectFocused(percent);
    await expectSaid('rule.threshold.mistake');

    await percent.fill('92,5 %');
    await page
      .getByRole('radio', { name: words('rule.interval.name') })
      .first()
      .check();
    const warning = page.getByText(text('gates.warning.too-few-cases', { cases: 25, needed: 48 }));
    await expectVisible(warning);
    await button('gate.add').click();
    await field('rule.kind').last().selectOption('no-regression');
    await field('rule.no-regression.amount').fill('7');
    await page.getByText(words('rule.more')).last().click();
    await page.getByText(words('gate.advanced')).click();
    await expectAccessible(page, 'quality-gate-editor');
    await button('gate.save').click();
    await expectVisible(button('gate.edit'));
    await expectVisible(warning);
    expect(await read('gate')).toMatchObject({
      ...ADVANCED,
      rules: [{ min: 0.925, basis: 'interval' }, untouched, { kind: 'no-regression', margin: 0.07 }],
    });
  },
);

slowTest(
  'a larger set is suggested an interval and no regression, which keep the environment and the judge',
  async () => {
    await seedGate(120, []);
    const { page, button, expectSaid } = await openQuality(portal, '/gate');
    await expectSaid('suggestion.no-regression', { points: 10 });
    await expectAccessible(page, 'quality-suggestion-large');
    await button('suggestion.use').click();
    await expectSaid('gate.passes', { passes: 110, cases: 120 });
    expect(await read('gate')).toMatchObject({
      ...ADVANCED,
      warnings: [],
      rules: [{ min: 0.85, basis: 'interval' }, { margin: 0.1 }],
    });
  },
);

test("Enter does not save rules over another editor's, and choosing to does", async () => {
  await seedGate(5, [atLeast(0.8), atLeast(0.2)]);
  const { page, text, words, button, field, expectSaid } = await openQuality(portal, '/gate');
  await button('gate.edit').click();
  await button('rule.remove', { place: 2 }).click();
  await field('rule.threshold.amount').fill('60');
  await page.getByText(words('gate.advanced')).click();
  await field('gate.judge').selectOption('');
  await page.getByLabel(text('portal.label.environment')).selectOption('test');
  await world.saveGate([atLeast(1)], ADVANCED);
  await field('rule.threshold.amount').press('Enter');
  await expectSaid('editing.conflict');
  await field('rule.threshold.amount').press('Enter');
  await expectAccessible(page, 'quality-gate-conflict');
  expect((await read('gate')).rules).toMatchObject([{ min: 1 }]);

  await button('editing.keep-mine').click();
  await expectVisible(button('gate.edit'));
  const { rules, environment, adoptedJudge } = await read('gate');
  expect([rules, environment, adoptedJudge]).toMatchObject([[{ min: 0.6 }], 'test', undefined]);
});
