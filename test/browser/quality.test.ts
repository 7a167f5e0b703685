import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { atLeast, failing, openQuality } from './support/quality.ts';

const portal = usePortal((settings) => ({ ...settings, environments: ['test', 'staging'] }));
const { world } = portal;

const instructed = (instructions) => ({ spec: { ...SPEC, instructions } });
const queryOf = async (link) =>
  Object.fromEntries(new URLSearchParams((await link.getAttribute('href')).split('?')[1]));

slowTest.each(TRIED_LANGUAGES)('in %s, the next step leads from a new service to a published one', async (language) => {
  await world.saveDraft();
  await world.saveCases(checkedCases(25));
  world.answer = failing(5);
  const { page, text, words, link, button, tab, expectSaid } = await openQuality(portal, '', { language });
  const run = async () => {
    await link('step.run.action').click();
    await button('start.submit').click();
    await page.waitForURL(/\/runs\//);
    await page.goto(portal.url('/services/assistant'));
  };
  await expectSaid('decision.no-gate');
  await expectAccessible(page, 'quality-new');
  await link('step.add-test-set.action').click();
  await expectVisible(button('sets.add'));
  await expectAccessible(page, 'quality-no-sets');
  await button('sets.add').click();
  await run();

  await link('step.set-gate.action').click();
  await expectSaid('suggestion.observed', { passes: 23, cases: 25 });
  await expectAccessible(page, 'quality-suggestion');
  await button('suggestion.use').click();
  await expectSaid('answer.draft.fail');
  await tab('overview');
  await expectVisible(page.getByText(text('gates.threshold.observed.fail', { estimate: 0.8 })));
  await expectAccessible(page, 'quality-fail');

  await link('step.fix-draft.action').click();
  await page.getByLabel(text('portal.spec.instructions')).fill('Svar riktig.');
  await button('draft.save').click();
  world.answer = failing(2);
  await run();
  await link('step.publish.action').click();
  await button('step.publish.action').click();
  const confirmation = page.getByRole('checkbox', { name: words('publish.confirm') });
  await expectFocused(confirmation);
  await expectVisible(page.getByRole('dialog').getByText(text('portal.new-service.no-deploy.text')));
  await expectAccessible(page, 'quality-publish');
  await confirmation.check();
  await button('step.publish.action').click();
  await expectFocused(page.getByText(words('publish.done', { version: 1 })));
  await expectSaid('answer.published.pass');
  await expectAccessible(page, 'quality-published');
});

test.each(TRIED_LANGUAGES)('in %s, the chart has a table, and the history names what was run', async (language) => {
  for (const [index, wrong] of [12, 7, 8].entries()) {
    world.answer = failing(wrong);
    const { specHash } = await world.run(checkedCases(60), instructed(`Svar ${index}.`));
    await world.publish({ specHash, override: { reason: 'Pilot' } });
  }
  await world.saveGate([
    atLeast(0.8, { basis: 'interval' }),
    { testSet: 'basics', kind: 'no-regression', margin: 0.1 },
  ]);
  world.answer = failing(2);
  await world.run(checkedCases(60), instructed('Svar godt.'));
  await world.rerun({ cases: ['c5'], environment: 'staging' });

  const { page, text, words, link, tab, expectSaid } = await openQuality(portal, '', { language });
  await expectVisible(page.getByRole('img', { name: words('trend.chart', { testSet: 'basics' }) }));
  await expectVisible(link('decision.compare'));
  await expectAccessible(page, 'quality-pass');
  await page.getByText(words('trend.table')).click();
  await expectVisible(page.getByRole('table'));
  expect(await page.getByRole('table').getByRole('link').allTextContents()).toEqual(
    [58, 52, 53, 48].map((passed) => text('portal.passed-of', { passed, total: 60 })),
  );
  await expectAccessible(page, 'quality-table');

  await tab('runs');
  await expectSaid('runs.chosen');
  await expectSaid('runs.environment', { environment: 'staging' });
  await expectVisible(page.getByRole('row').getByText(words('version', { version: 2 })));
  await expectAccessible(page, 'quality-runs');
  await page.goBack();
  await expectSaid('trend.title');
});

slowTest(
  "a missing run of the draft, and then of the published version, is offered in the gate's environment",
  async () => {
    const { specHash } = await world.run(checkedCases(5));
    await world.publish({ specHash, override: { reason: 'Pilot' } });
    await world.saveGate([{ testSet: 'basics', kind: 'no-regression', margin: 0, basis: 'observed' }], {
      environment: 'staging',
    });
    await world.saveDraft({ ...SPEC, instructions: 'Ny.' });
    const { link } = await openQuality(portal);
    expect(await queryOf(link('step.run.action'))).toEqual({ environment: 'staging', set: 'basics' });

    await world.rerun({ environment: 'staging' });
    expect(await queryOf(link('step.run-published.action'))).toMatchObject({
      environment: 'staging',
      set: 'basics',
      specHash,
    });
  },
);

slowTest(
  'missing results lead to their run, too few cases to the test set, and a loosened rule is pointed out',
  async () => {
    await world.saveDraft();
    await world.saveGate([atLeast(1)]);
    world.answer = ({ input }) => (input === 'q0' ? { error: 'bad-request' } : input);
    const run = await world.run(checkedCases(10));
    await world.saveGate([atLeast(0.95), atLeast(0.8, { basis: 'interval', advisory: true })]);
    const { page, link, expectSaid } = await openQuality(portal, '', { language: 'nb' });
    expect(await link('step.fill-in.action').getAttribute('href')).toContain(`/runs/${run.id}`);
    expect(await queryOf(link('step.add-cases.action'))).toEqual({ testSet: 'basics' });
    await expectSaid('decision.notices');
    await expectAccessible(page, 'quality-inconclusive');
  },
);

slowTest('a rule that goes from 80% with confidence to 99% of the cases is not pointed out', async () => {
  await world.saveDraft();
  await world.saveGate([atLeast(0.8, { basis: 'interval' })]);
  await world.run(checkedCases(25));
  await world.saveGate([atLeast(0.99)]);
  const { page, words, expectSaid } = await openQuality(portal);
  await expectSaid('step.publish.why');
  expect(await page.getByText(words('decision.notices')).count()).toBe(0);
});

test('a run under way is offered for following, and once stopped it counts against a pass', async () => {
  await world.run(checkedCases(4));
  world.answer = ({ input }) => ({ text: 'feil', delayMs: input === 'q3' ? 60_000 : 0 });
  const run = await world.runs.start(world.caller, 'assistant', { testSet: 'basics' });
  const { page, link, expectSaid } = await openQuality(portal);
  expect(await link('step.follow.action').getAttribute('href')).toContain(run.id);

  await world.saveGate([atLeast(1)]);
  await eventually(async () => (await world.attempts(run)).length === 3);
  await portal.http('post', `/eval-runs/${run.id}/cancel`).send({}).expect(200);
  await expectSaid('decision.stopped', { count: 1 });
  expect(await link('decision.runs.stoppedRuns.only').getAttribute('href')).toContain(run.id);
  await expectVisible(link('step.fix-draft.action'));
  await expectAccessible(page, 'quality-stopped');
});

slowTest('its test sets are opened, added and taken out, but not while the gate reads them', async () => {
  await world.run(checkedCases(2));
  await world.saveGate([atLeast(1)]);
  await world.saveCases(checkedCases(1), 'klager');
  const { page, link, button, expectSaid } = await openQuality(portal, '/test-sets');
  expect(await queryOf(link('sets.upload'))).toEqual({ upload: 'new', service: 'assistant' });
  expect(await queryOf(page.getByRole('link', { name: 'basics' }))).toEqual({ testSet: 'basics' });
  await expectSaid('sets.gated');
  expect(await button('sets.remove-named', { testSet: 'basics' }).isDisabled()).toBe(true);
  await button('sets.add').click();
  await expectSaid('sets.added');
  await expectAccessible(page, 'quality-sets');
  await button('sets.remove-named', { testSet: 'klager' }).click();
  await expectSaid('sets.removed', { testSet: 'klager' });
  await expectGone(page.getByRole('link', { name: 'klager' }));
});

test('one who may only view finds every change disabled, with its reason', async () => {
  await world.run(checkedCases(2));
  const { page, words, text, button, tab } = await openQuality(portal, '', { permissions: ['view'] });
  for (const [name, action, permission] of [
    ['overview', 'step.set-gate.action', 'manage-gates'],
    ['overview', 'publish.exception', 'publish'],
    ['draft', 'draft.save', 'manage'],
    ['test-sets', 'sets.upload', 'manage'],
    ['gate', 'suggestion.use', 'manage-gates'],
    ['gate', 'gate.write', 'manage-gates'],
  ]) {
    await tab(name);
    expect(await button(action).isDisabled()).toBe(true);
    expect(await page.locator(`[id="${await button(action).getAttribute('aria-describedby')}"]`).textContent()).toBe(
      text('portal.needs-permission', { permission: text(`portal.permission.${permission}`) }),
    );
  }
  await expectAccessible(page, 'quality-viewer');
  await tab('versions');
  await expectVisible(page.getByText(words('versions.none-text')));
  await expectAccessible(page);
});

slowTest('a draft that cannot run says why, and is led to its editor', async () => {
  const [problem] = (await world.saveDraft({ model: 'gone' })).problems;
  const { page, link, expectSaid } = await openQuality(portal);
  await expectVisible(page.getByText(problem.message));
  await expectAccessible(page, 'quality-broken');
  await link('step.fix-draft.action').click();
  await expectSaid('draft.title');
  await expectSaid('decision.cannot-run');
});

slowTest('a service that does not exist says so', async () => {
  const { page, text } = await openQuality(portal);
  await expectVisible(page.getByText(text('errors.service-not-found', { service: 'assistant' })));
  await expectAccessible(page);
});
