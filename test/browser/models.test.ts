import { LUNA, MINI, MISTRAL, NOVA, runCheck, runMatrix, seedService, withModels } from '../matrix/support.ts';
import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { checkedCases, JUDGE_MODEL, judgedCases, SPEC } from '../support/world.ts';
import { expectAccessible, expectGone, expectVisible } from './support/checks.ts';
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
  await expectVisible(page.getByRole('rowheader', { name: 'untested' }).getByText(text('matrix.mark.unpublished')));
  await page.getByRole('button', release).click();
  await page.getByLabel(text('audit.column.reason')).fill('Den gamle modellen trekkes tilbake.');
  await page.getByRole('dialog').getByRole('button', release).click();
  await expectVisible(page.getByText(text('matrix.release.released', { model: NOVA })));

  await page
    .getByRole('main')
    .getByRole('link', { name: text('portal.nav.models') })
    .click();
  await expectVisible(page.getByText(text('portalMatrix.by-operator')));
  await expectVisible(
    page.getByRole('row', { name: NOVA }).getByText(text('matrix.verdict.regresses'), { exact: true }),
  );
  await expectAccessible(page, 'models');
});

test('a model goes from the matrix into the draft in one step, and an old verdict is not shown as standing', async () => {
  const { specHash } = await seedService(world, checkedCases(20), { ...SPEC, fallbacks: ['gpt-6-sol'] });
  await world.rerun();
  await world.publish({ specHash });
  world.answer = ({ model, input }) => (model === MINI ? 'nei' : input);
  const { id } = await runMatrix(world, { models: [LUNA, MISTRAL, MINI] });

  const { page, text } = await portal.open('/services', { language: 'nb' });
  await expectVisible(page.getByText(text('portal.passed-of', { passed: 20, total: 20 })));
  await page.goto(portal.url(`/matrices/${id}`));
  await expectVisible(page.getByText(text('matrix.measured.left-out', { models: 'gpt-6-sol' })));
  const use = { name: text('portalMatrix.use.label') };
  await expectVisible(page.getByRole('button', use).nth(1));
  await expectGone(page.getByRole('row', { name: MINI }).getByRole('button', use));
  await expectAccessible(page, 'matrix-use');
  await page.getByRole('row', { name: MISTRAL }).getByRole('button', use).click();
  await expectVisible(page.getByText(text('portalMatrix.use.left-out', { models: 'gpt-6-sol' })));
  await page.getByRole('dialog').getByRole('button', use).click();
  await expectVisible(page.getByText(text('portalQuality.answer.draft.pass')));

  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.99 }]);
  await world.saveDraft({ ...SPEC, instructions: 'Andres arbeid.' });
  await page.goto(portal.url(`/matrices/${id}`));
  await page.reload();
  for (const code of ['matrix.conclusion.outdated', 'matrix.outdated.gate', 'portalMatrix.use.other-draft'])
    await expectVisible(page.getByText(text(code)));
  await expectGone(page.getByText(text('gates.verdict.pass'), { exact: true }));
  await expectGone(page.getByRole('button', use));
  await expectAccessible(page, 'matrix-outdated');
  await page.getByRole('link', { name: text('portalMatrix.open-service') }).click();
  await page.waitForURL(portal.url('/services/assistant'));
});

slowTest(
  'a check links to the services that the operator may read, and the owner of one that regresses is told',
  async () => {
    const [own, current] = [world.tenant, 'my-deployment'];
    const { specHash } = await seedService(world, checkedCases(20), { model: current });
    await world.rerun();
    await world.publish({ specHash });
    for (world.tenant of ['nabokommunen', 'fylkeskommunen'])
      await seedService(world, checkedCases(30), { model: LUNA, fallbacks: [current], instructions: world.tenant });
    await world.saveDraft({ model: current }, 'byggesaksveiledning');
    world.tenant = own;
    world.answer = ({ model, input, instructions }) =>
      instructions === 'nabokommunen' || (model === NOVA && !instructions) ? 'nei' : input;
    const { id } = await runCheck(world, { current, candidate: NOVA });

    const { page, text } = await portal.open(`/model-checks/${id}`, { language: 'nb' });
    const row = (name) => page.getByRole('row', { name });
    await expectVisible(row('nabokommunen').getByText(text('matrix.verdict.fails'), { exact: true }));
    await expectVisible(row('nabokommunen').getByText(text('matrix.mark.fallback')));
    await expectVisible(row('fylkeskommunen').getByText(text('matrix.verdict.unchanged')));
    await expectVisible(row(own).getByRole('link'));
    expect(await page.getByRole('table').getByRole('link').count()).toBe(1);
    const name = page.getByText('byggesaksveiledning');
    expect(await name.evaluate((box) => box.offsetHeight < 2 * parseFloat(getComputedStyle(box).fontSize))).toBe(true);
    await expectAccessible(page, 'model-check');

    await row(own).getByRole('link').click();
    const warning = text('matrix.warning.regresses', { current, candidate: NOVA });
    await expectVisible(page.getByText(warning));
    await expectGone(page.getByText(text('portalQuality.step.edit.why')));
    await expectAccessible(page, 'quality-warned');

    const reader = (await portal.open('/services', { language: 'nb', permissions: ['view'] })).page;
    await expectVisible(reader.getByText(warning));
    await expectAccessible(reader, 'services-warned');
    await reader.getByText(warning).getByRole('link').click();
    await expectVisible(reader.getByRole('heading', { name: text('portalMatrix.title', { service: 'assistant' }) }));
    await expectVisible(reader.getByText(warning));
  },
);

slowTest("the quality page leads to the draft's interrupted run, until it is continued", async () => {
  await seedService(world, checkedCases(20));
  world.answer = () => ({ error: 'quota' });
  const run = await world.rerun();
  const { page, text } = await portal.open('/services/assistant', { language: 'nb' });
  const cause = page.getByText(text('runs.stop.quota-spent', { model: LUNA }));
  await expectVisible(cause);
  const next = page.getByRole('link', { name: text('portalQuality.step.resume.action') });
  expect(await next.getAttribute('href')).toContain(run.id);
  await expectAccessible(page, 'quality-interrupted');

  world.answer = ({ input }) => input;
  await world.derive(run, 'retry-errors');
  await expectVisible(page.getByText(text('portalQuality.answer.draft.pass')));
  await expectGone(cause);
});

test.each(
  firstOrAll([
    ['unknown-model', 'gpt-6-sol', 'unknown-model'],
    ['bad-request', MINI, 'no-answers'],
  ]),
)(
  'a check whose candidate replies %s gives the cause, and its matrix offers no model without a result',
  async (error, current, cause) => {
    await seedService(world, checkedCases(30), { model: current });
    world.answer = ({ model, input }) => (model === NOVA ? { error } : input);
    const { id } = await runCheck(world, { current, candidate: NOVA });
    const { page, text } = await portal.open(`/model-checks/${id}`);
    await expectVisible(
      page.getByRole('row', { name: world.tenant }).getByText(text(`matrix.obstacle.${cause}`, { model: NOVA })),
    );

    await page.goto(portal.url('/models'));
    await page
      .getByRole('row', { name: text('runs.state.incomplete') })
      .getByRole('link')
      .click();
    await expectVisible(page.getByText(text('portalMatrix.use.in-draft')));
    expect(await page.getByRole('button', { name: text('portalMatrix.use.label') }).count()).toBe(0);
  },
);

slowTest('a check against a judge lists the services that it judges', async () => {
  await seedService(world, judgedCases(2), SPEC);
  const { id } = await runCheck(world, { current: JUDGE_MODEL, candidate: NOVA });
  const { page, text } = await portal.open(`/model-checks/${id}`);
  await expectVisible(page.getByRole('row', { name: world.tenant }).getByText(text('matrix.obstacle.judge')));
});
