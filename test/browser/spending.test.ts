import { formatAmount, formatMonth } from '#i18n';
import { flatPrices, nok } from '../spending/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, JUDGE_MODEL, judgedCases, SPEC } from '../support/world.ts';
import { expectAccessible, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { confirm } from './support/runs.ts';

const portal = usePortal();
const { world } = portal;
beforeEach(() => flatPrices(world));

test('a run is estimated, stopped by its cap, and resumed with a higher one', async () => {
  await world.run(judgedCases(10));
  const { page, text } = await portal.open('/services/assistant/start?concurrency=1', { language: 'nb' });
  const cap = page.getByLabel(text('portalSpending.cap.label'));
  await expectVisible(page.getByText(formatAmount('nb', nok(40))));
  await cap.fill('11,5');
  await expectVisible(page.getByText(text('spending.warning.cost-cap')));
  await expectAccessible(page, 'estimate');
  await page.getByRole('button', { name: text('portalQuality.start.submit') }).click();
  await expectVisible(page.getByText(text('runs.stop.cost-cap')));

  const resume = { name: text('portalRuns.follow-up.resume.label') };
  await page.getByRole('button', resume).click();
  await expectVisible(page.getByText(text('spending.refusal.cost-cap')));
  await expectVisible(page.getByText(formatAmount('nb', nok(28))));
  await expectAccessible(page, 'estimate-resume');
  await cap.fill('40');
  await expectGone(page.getByText(text('spending.refusal.cost-cap')));
  await page.getByRole('dialog').getByRole('button', resume).click();
  await expectVisible(page.getByText(text('runs.state.completed'), { exact: true }));
});

slowTest.each(TRIED_LANGUAGES)(
  'in %s, a first run is estimated as a range, and revised as it goes',
  async (language) => {
    await world.saveDraft();
    await world.saveCases(judgedCases(40));
    await portal.http('put', '/services/assistant/test-sets/basics');
    const { page, text } = await portal.open('/services/assistant/start?concurrency=1&maxCost=20', { language });
    const { cost, ranges } = (await portal.http('post', '/services/assistant/estimates').send({ language })).body;
    const [lower, upper] = [ranges[0].low, ranges[0].high].map((amount) => formatAmount(language, nok(amount)));
    await expectVisible(page.getByText(text('format.interval', { lower, upper })));
    await expectVisible(page.getByText(text('spending.estimate.likely', { cost: formatAmount(language, cost) })));
    await expectVisible(page.getByText(text('spending.warning.may-reach-cost-cap')));
    await expectAccessible(page, 'estimate-range');

    const { answer } = world;
    world.answer = (request) => (request.input === 'q4' ? { stall: true } : answer(request));
    await page.getByRole('button', { name: text('portalQuality.start.submit') }).click();
    await expectVisible(page.getByText(text('spending.estimate.revised', { cost: '|' }).split('|')[0]));
    await expectVisible(page.getByText(text('spending.warning.cost-cap')));
    await expectAccessible(page, 'estimate-revised');
    await world.runs.cancel(world.caller, page.url().split('/').at(-1));
  },
);

describe('nothing is paid or saved twice', () => {
  /** Both clicks come before the page is drawn again. */
  const clickTwice = (button) => button.evaluate((element) => [element.click(), element.click()]);
  const count = async (table) => (await world.sql(`SELECT FROM ${table}`)).length;

  test('by a retry after a lost reply, also after a reload', async () => {
    portal.expectedErrors.push(/ERR_FAILED/);
    await world.saveCases(checkedCases(1));
    const { page, text } = await portal.open('/test-sets/basics');
    const say = (code, params) => text(`portalTestSets.${code}`, params);
    await page.getByText(say('editor.add'), { exact: true }).click();
    await page.getByLabel(say('case.input'), { exact: true }).fill('Hva er klagefristen?');
    await page.getByLabel(say('expected.reference'), { exact: true }).fill('Tre uker.');
    await page.route('**/basics/edits', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    const save = page.getByRole('button', { name: say('save-version') });
    await save.click();
    await expectVisible(page.getByText(text('portal.problem.no-contact')));
    await page.reload();
    await save.click();
    await expectVisible(page.getByText(say('saved', { version: 2 })));
    expect(await count('test_set_versions')).toBe(2);
  });

  test('by an instant double click on running the failed cases, which can still be done again on purpose', async () => {
    world.answer = () => 'nei';
    const { id } = await world.run(checkedCases(2));
    const { page, text } = await portal.open(`/runs/${id}`);
    const name = text('portalRuns.follow-up.failed.label');
    for (const runs of [2, 3]) {
      await page.goto(portal.url(`/runs/${id}`));
      await page.reload();
      await page.getByRole('button', { name }).click();
      await clickTwice(page.getByRole('dialog').getByRole('button', { name }));
      await page.waitForURL((url) => !url.hash.includes(id));
      await world.untilIdle();
      expect(await count('runs')).toBe(runs);
    }
  });

  slowTest('but a start whose reply was lost can be made anew, once the user has left the page', async () => {
    portal.expectedErrors.push(/ERR_FAILED/);
    world.answer = () => 'nei';
    const { id } = await world.run(checkedCases(2));
    const { page, text } = await portal.open(`/runs/${id}`);
    const name = text('portalRuns.follow-up.failed.label');
    await page.route('**/assistant/eval-runs', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await confirm(page, name);
    await expectVisible(page.getByText(text('portal.problem.no-contact')));
    await page.goto(portal.url('/test-sets'));
    await expectVisible(page.getByRole('heading', { level: 1, name: text('portal.nav.testSets') }));
    await page.goBack();
    await confirm(page, name);
    await page.waitForURL((url) => !url.hash.includes(id));
    expect(await count('runs')).toBe(3);
  });

  slowTest('by an instant double click on a matrix', async () => {
    await world.run(checkedCases(2));
    const { page, text } = await portal.open('/models');
    await page.getByRole('link', { name: text('portalMatrix.compare') }).click();
    await expectVisible(page.getByRole('checkbox', { name: SPEC.model, checked: true }));
    await page.getByRole('checkbox', { name: 'gpt-6-sol' }).click();
    await expectVisible(page.getByText(text('matrix.work', { newRuns: 1, attempts: 2, reusedRuns: 1 })));
    const started = page.waitForResponse('**/assistant/matrices');
    await clickTwice(page.getByRole('button', { name: text('portalMatrix.confirm') }));
    const { id } = await (await started).json();
    await page.waitForURL((url) => url.hash.includes(id));
    await world.untilIdle();
    expect([await count('matrices'), await count('runs')]).toEqual([1, 2]);
  });
});

test.each(TRIED_LANGUAGES)(
  'in %s, the usage page shows each month, and the monthly cap is set there',
  async (language) => {
    await world.run(judgedCases(3));
    for (const table of ['spending', 'monthly_totals']) await world.sql(`UPDATE ${table} SET month = '2020-01'`);
    // Answers that differ, so that each is judged.
    const { answer } = world;
    let given = 0;
    world.answer = (request) => answer({ ...request, input: `${request.input} ${given++}` });
    await world.rerun({ repetitions: 2 });
    const { page, text } = await portal.open('/services', { language });
    await page.getByRole('link', { name: text('portal.nav.usage') }).click();
    await page.getByRole('button', { name: text('portalSpending.month.set') }).click();
    await page.getByLabel(text('portalSpending.month.label')).fill('1 00');
    await expectAccessible(page, 'monthly-cap');
    await page.getByRole('button', { name: text('portalSpending.month.save') }).click();
    const amounts = { spent: formatAmount(language, nok(24)), cap: formatAmount(language, nok(100)) };
    await expectVisible(page.getByText(text('spending.usage.under-cap', amounts)));
    await page.getByText(text('portalSpending.usage.lines')).click();
    await expectAccessible(page, 'usage');

    await page.getByRole('link', { name: formatMonth(language, '2020-01') }).click();
    await expectVisible(
      page
        .getByRole('listitem')
        .filter({ hasText: JUDGE_MODEL })
        .getByText(formatAmount(language, nok(9))),
    );
  },
);

slowTest.each(TRIED_LANGUAGES)('in %s, the usage page says what part of the month is an estimate', async (language) => {
  await world.run(checkedCases(2));
  await portal.http('put', '/usage/monthly-cap').send({ cap: nok(100) });
  world.answer = () => ({ stall: true });
  const { id } = await world.start(checkedCases(1));
  await eventually(() => world.provider.requests.length === 3);
  await world.runs.cancel(world.caller, id);
  await world.wait({ id });

  const { spent, cutOff } = (await portal.http('get', '/usage')).body.monthlyCap;
  const written = (amount) => formatAmount(language, nok(amount));
  const { page, text } = await portal.open('/usage', { language });
  const amounts = { spent: written(spent), cutOff: written(cutOff), cap: written(100) };
  await expectVisible(page.getByText(text('spending.usage.under-cap-estimated', amounts)));
  await expectAccessible(page, 'usage-cut-off');
});

test('without view-usage there is no estimate, cap or usage page', async () => {
  await world.run(checkedCases(1));
  const { page, text } = await portal.open('/services/assistant/start', { permissions: ['view', 'run'] });
  await expectVisible(page.getByRole('button', { name: text('portalQuality.start.submit') }));
  await expectGone(page.getByText(text('portalSpending.estimate.title')));
  await expectGone(page.getByRole('link', { name: text('portal.nav.usage') }));
});
