import { readFile } from 'node:fs/promises';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import {
  CASES,
  DEADLINE,
  expectListed,
  MARKUP,
  RIGHT,
  scriptEveryOutcome,
  SECRET,
  titled,
  WRONG,
} from './support/runs.ts';

const portal = usePortal();
const { world } = portal;

const CHANGED = { ...SPEC, instructions: 'Svar vennlig.' };

/** The published version, and a draft in which one case is worse and one is better. */
async function twoRuns() {
  scriptEveryOutcome(world);
  const usual = world.answer;
  world.answer = (request) => (request.input === DEADLINE ? RIGHT : usual(request));
  const baseline = await world.run(CASES);
  await world.publish({ specHash: baseline.specHash, override: { reason: 'Første versjon, uten kvalitetskrav.' } });
  world.answer = (request) => (request.input === SECRET ? 'Ja, med klageinteresse.' : usual(request));
  await world.saveDraft(CHANGED);
  return { baseline, candidate: await world.rerun() };
}

const open = ({ id }, query, options) => portal.open(`/runs/${id}/comparison${query}`, options);
const expectConclusion = ({ page, text }, conclusion) =>
  expectVisible(titled(page, text(`portalRuns.comparison.conclusion.${conclusion}`)));

describe.each(TRIED_LANGUAGES)('in %s', (language) => {
  test('a run is compared with the published version, regressions first, and the counts filter', async () => {
    const { candidate } = await twoRuns();
    const { page, text } = await portal.open(`/runs/${candidate.id}`, { language });
    await page.getByRole('link', { name: text('portalRuns.run.compare') }).click();
    await expectConclusion({ page, text }, 'within-uncertainty');
    await expectVisible(page.getByText(text('portalRuns.comparison.left-out', { count: 2 })));
    await expectVisible(page.getByText(text('comparisons.caveat')));
    await expectVisible(page.getByRole('rowheader', { name: text('portalRuns.comparison.cost.name') }));
    await expectListed(page, ['klagefrist', 'gebyr', 'innsyn', 'nabo', 'garasje', 'nabovarsel', 'tak']);
    await expectAccessible(page, 'comparison');

    await page.getByRole('radio', { name: `${text('comparisons.change.improved')} 1` }).click();
    await expectListed(page, ['nabo']);
    await page.getByRole('radio', { name: `${text('comparisons.change.regressed')} 1` }).click();
    await page.reload();
    await expectListed(page, ['klagefrist']);
    await page.goBack();
    await expectListed(page, ['nabo']);
    await page.goForward();
    await expectListed(page, ['klagefrist']);
  });

  test('a case shows both answers with what changed, and gives the focus back', async () => {
    const { page, text } = await open((await twoRuns()).candidate, '', { language });
    await page.getByRole('link', { name: DEADLINE }).click();
    const drawer = page.getByRole('dialog');
    expect(await drawer.getByText(RIGHT).locator('del').textContent()).toBe('tre uker');
    expect(await drawer.getByText(WRONG).locator('ins').textContent()).toBe('to måneder');
    await expectVisible(drawer.getByText('Svaret sier to måneder, men fristen er tre uker.'));
    await expectAccessible(page, 'comparison-case');
    await drawer.getByRole('button', { name: text('portal.close') }).click();
    await expectFocused(page.getByRole('link', { name: DEADLINE }));
  });

  slowTest('with no published version, the baseline is chosen among the completed runs', async () => {
    world.answer = () => 'Nei';
    const poor = await world.run(checkedCases(30));
    const { page, text } = await open(poor, '', { language });
    await expectVisible(page.getByText(text('portalRuns.comparison.only-run')));
    await expectAccessible(page, 'comparison-alone');

    world.answer = ({ input }) => input;
    const [good, candidate] = [await world.rerun(), await world.rerun()];
    await page.goto(portal.url(`/runs/${candidate.id}/comparison`));
    const choice = page.getByLabel(text('portalRuns.comparison.baseline'));
    await expectVisible(choice);
    await expectVisible(page.getByText(text('portalRuns.comparison.no-baseline')));
    await expectAccessible(page, 'comparison-choose');
    await choice.selectOption(poor.id);
    await expectConclusion({ page, text }, 'better');
    await page.getByRole('button', { name: text('portal.list.more') }).click();
    await expectListed(
      page,
      checkedCases(30).map(({ id }) => id),
    );
    await choice.selectOption(good.id);
    await expectConclusion({ page, text }, 'within-uncertainty');
    await page.goBack();
    await expectConclusion({ page, text }, 'better');
    expect(await choice.inputValue()).toBe(poor.id);
  });
});

test('one who may only view sees neither cost nor holdout text', async () => {
  const { page, text } = await open((await twoRuns()).candidate, '?case=nabo', { permissions: ['view'] });
  await expectVisible(page.getByRole('dialog').getByText(text('portal.permission.view-holdout')));
  expect(await page.content()).not.toMatch(/dispensasjonen|klageinteresse|NOK/);
  await expectAccessible(page, 'comparison-hidden');
});

test('a changed case says why it is not comparable, and its markup shows as text', async () => {
  const baseline = await world.run(checkedCases(1));
  const candidate = await world.run([{ ...checkedCases(1)[0], input: MARKUP }]);
  const { page, text } = await open(candidate, `?baseline=${baseline.id}`);
  await expectConclusion({ page, text }, 'nothing-shared');
  await expectVisible(page.getByText(text('comparisons.difference.case')));
  await expectAccessible(page, 'comparison-nothing-shared');
  await page.getByRole('link', { name: MARKUP }).click();
  await expectVisible(page.getByRole('dialog').getByText(MARKUP).last());
  expect(await page.locator('main img').count()).toBe(0);
});

slowTest('the download is of the baseline that is shown', async () => {
  const { baseline, candidate } = await twoRuns();
  const { page, text } = await open(candidate, '');
  await page.getByRole('button', { name: text('portalRuns.download.label') }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'CSV' }).click(),
  ]);
  expect(download.url()).toContain(baseline.id);
  expect(await readFile(await download.path(), 'utf8')).toContain('klagefrist');
});
