import { readFile } from 'node:fs/promises';
import { formatCost } from '#i18n';
import { slowTest } from '../support/exhaustive.ts';
import { ageRuns } from '../support/older-scoring.ts';
import { checkedCases, JUDGE_MODEL, judgedCases, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import {
  CASES,
  confirm,
  expectListed,
  holdAnswers,
  OTHER_JUDGE,
  scriptEveryOutcome,
  titled,
  withJudges,
} from './support/runs.ts';

const portal = usePortal(withJudges);
const { world } = portal;

const FAILED = ['klagefrist', 'nabovarsel', 'nabo'];

async function openMixedRun(options, query = '') {
  scriptEveryOutcome(world);
  const run = await world.run(CASES);
  return { run, ...(await portal.open(`/runs/${run.id}${query}`, options)) };
}

const expectPassed = ({ page, text }, passed, total) =>
  expectVisible(titled(page, text('portal.passed-of', { passed, total })));

describe.each(TRIED_LANGUAGES)('in %s', (language) => {
  test('a run opens on its errors, and its filters survive reload, Back and Forward', async () => {
    const { page, text } = await openMixedRun({ language });
    const show = (name) => page.getByRole('radio', { name }).click();
    await expectPassed({ page, text }, 2, 7);
    await expectListed(page, ['innsyn']);
    await show(text('runs.outcome.failed'));
    await expectListed(page, FAILED);
    await expectVisible(page.getByText(text('scores.verdicts.fail', { criterion: 'Oppgir riktig frist' })));
    await expectVisible(page.getByText('Svaret sier to måneder, men fristen er tre uker.'));
    await expectAccessible(page, 'run');

    await show(text('runs.outcome.errored'));
    await expectListed(page, ['innsyn']);
    await show(text('runs.outcome.unscored'));
    await expectListed(page, ['gebyr']);
    await page.reload();
    await expectListed(page, ['gebyr']);
    await page.goBack();
    await expectListed(page, ['innsyn']);
    await page.goForward();
    await page.getByLabel(text('portalRuns.group.tag.name')).selectOption('klage');
    await expectVisible(page.getByText(text('portalRuns.filter.no-match')));
    await page.getByRole('button', { name: text('portalRuns.filter.clear') }).click();
    await expectListed(
      page,
      CASES.map(({ id }) => id),
    );
    await expectAccessible(page, 'run-all');
  });

  slowTest('a search finds questions and answers in every outcome, and each filter has its count', async () => {
    const { page, text } = await openMixedRun({ language, permissions: ['view'] });
    const expectCount = (label, count) =>
      expectVisible(page.getByRole('radio', { name: `${text(label)} ${count}`, exact: true }));
    const box = page.getByRole('searchbox');
    await box.fill('SØK');
    await box.press('Enter');
    await expectListed(page, ['garasje', 'gebyr', 'tak']);
    await expectCount('runs.outcome.passed', 2);
    await expectCount('runs.outcome.failed', 0);
    await expectVisible(page.getByText(text('portalRuns.filter.not-holdout')));
    await expectAccessible(page, 'run-search');

    await box.fill('to måneder');
    await box.press('Enter');
    await page.reload();
    await expectListed(page, ['klagefrist']);
    await page.goBack();
    await expectListed(page, ['garasje', 'gebyr', 'tak']);
    expect(await box.inputValue()).toBe('SØK');
    await box.fill('');
    await page.getByLabel(text('portalRuns.group.tag.name')).selectOption('bygg');
    await expectCount('portal.label.all', 4);
    await expectCount('runs.outcome.failed', 1);
  });

  slowTest('results by tag and language lead to their cases', async () => {
    const { page, text } = await openMixedRun({ language }, '?view=metrics');
    await expectVisible(page.getByRole('row', { name: text('scores.names.criteria') }));
    await expectAccessible(page, 'run-metrics');
    await page.getByRole('link', { name: 'klage', exact: true }).click();
    await expectListed(page, ['klagefrist', 'innsyn']);
    await page.goBack();
    await page.getByRole('link', { name: /nynorsk/i }).click();
    await expectListed(page, ['nabovarsel']);
  });

  slowTest('a run tells who judged it, who was passed over, and what it cost', async () => {
    const { run, page, text } = await openMixedRun({ language }, '?view=about');
    await expectVisible(page.getByText(text('portalRuns.judges.unscored', { count: 1 })));
    await expectVisible(page.getByText(text('portalRuns.judges.passed-over', { reason: 'gpt-6-sol' })));
    const total = page.getByRole('row', { name: text('portalRuns.cost.part.total') });
    await expectVisible(total.getByText(formatCost(language, run.usage.total.cost)));
    await page.getByText(text('portal.label.technical')).click();
    await expectVisible(page.getByText(run.specHash));
    await expectAccessible(page, 'run-about');
  });

  test('a run is followed live, cancelled and resumed', async () => {
    const letThrough = holdAnswers(world);
    const run = await world.start(checkedCases(6), { concurrency: 1 });
    const { page, text } = await portal.open(`/runs/${run.id}`, { language });
    await expectVisible(page.getByText(text('portalRuns.attempts.none')));
    await expectVisible(page.getByText(text('portalRuns.end.unknown')));
    letThrough(2);
    await expectListed(page, ['c0', 'c1']);
    await expectVisible(page.getByText(text('portalRuns.end.expected').split('{{')[0]));
    await expectAccessible(page, 'run-live');

    await confirm(page, text('portalRuns.cancel.run'));
    await expectVisible(page.getByText(text('runs.stop.cancelled', { actor: 'tester' })));
    await expectPassed({ page, text }, 2, 6);
    await expectAccessible(page, 'run-cancelled');
    letThrough(Infinity);
    await confirm(page, text('portalRuns.follow-up.resume.label'));
    await expectPassed({ page, text }, 6, 6);
    await page.getByRole('link', { name: text('portalRuns.run.see-parent') }).click();
    await page.waitForURL(portal.url(`/runs/${run.id}`));
  });

  test('a run without a judge is judged afterwards by the one that is chosen, never by kin', async () => {
    const run = await world.run(judgedCases(2), { judge: false });
    const { page, text } = await portal.open(`/runs/${run.id}`, { language });
    const name = text('portalRuns.follow-up.judge.first');
    await page.getByRole('button', { name }).click();
    await page.getByRole('radio', { name: 'gpt-6-sol' }).press('Space');
    await expectVisible(page.getByRole('radio', { name: JUDGE_MODEL, checked: true }));
    await page.getByRole('radio', { name: OTHER_JUDGE }).check();
    await expectAccessible(page, 'run-judge');
    await page.getByRole('dialog').getByRole('button', { name }).click();
    await expectPassed({ page, text }, 2, 2);
    await expectVisible(page.getByText(text('portal.simulated.judge')));
    expect(world.judgeRequests.map(({ model }) => model)).toEqual([OTHER_JUDGE, OTHER_JUDGE]);
    expect(world.serviceRequests).toHaveLength(2);
  });
});

slowTest('a run without errors opens on what is unscored, and else on its failures', async () => {
  scriptEveryOutcome(world);
  const opensOn = async (except, ids) =>
    expectListed((await portal.open(`/runs/${(await world.run(CASES, { except })).id}`)).page, ids);
  await opensOn(['innsyn'], ['gebyr']);
  await opensOn(['innsyn', 'gebyr'], FAILED);
});

test('retrying asks again only where there was an error, and the first run then leads to the retry', async () => {
  const { run, page, text } = await openMixedRun();
  world.answer = ({ input }) => input;
  await confirm(page, text('portalRuns.follow-up.retry-errors.label'));
  await expectPassed({ page, text }, 3, 7);
  expect(world.serviceRequests).toHaveLength(CASES.length + 1);

  const retried = page.url();
  await page.goto(portal.url(`/runs/${run.id}`));
  await page.getByRole('link', { name: text('portalRuns.follow-up.see-continued') }).click();
  await page.waitForURL(retried);
});

slowTest('the failed cases are run again with the draft as it is now', async () => {
  const { page, text } = await openMixedRun();
  await world.saveDraft({ ...SPEC, instructions: 'tre uker, gjenbuarar, klageinteresse' });
  world.answer = ({ instructions }) => instructions;
  await confirm(page, text('portalRuns.follow-up.failed.label'));
  await expectPassed({ page, text }, 3, 3);
  await expectListed(page, FAILED);
  await expectVisible(page.getByText(text('portalRuns.run.partial')));
});

slowTest('unscored answers are scored without asking the service again', async () => {
  const { judge } = world;
  world.judge = () => 'Vurdering: godkjent';
  const run = await world.run(judgedCases(2));
  const { page, text } = await portal.open(`/runs/${run.id}`);
  world.judge = judge;
  await confirm(page, text('portalRuns.follow-up.score-rest.label'));
  await expectPassed({ page, text }, 2, 2);
  expect(world.serviceRequests).toHaveLength(2);
});

test('a run that failed says why', async () => {
  world.answer = () => ({ error: 'bad-key' });
  const run = await world.run(checkedCases(3));
  const { page } = await portal.open(`/runs/${run.id}`);
  await expectVisible(page.getByText(run.stop.message));
  await expectAccessible(page, 'run-failed');
});

test('an unknown cost is a dash, and a total that lacks it has a plus', async () => {
  const run = await world.run(judgedCases(1), { judge: OTHER_JUDGE });
  const { page, text } = await portal.open(`/runs/${run.id}?view=about`);
  const costOf = (part) =>
    page
      .getByRole('row', { name: text(`portalRuns.cost.part.${part}`) })
      .getByRole('cell')
      .last()
      .textContent();
  expect(await costOf('judges')).toBe('–');
  expect(await costOf('total')).toContain('+');
});

test('one who may only view sees no cost, and is told why they cannot start runs', async () => {
  const { page, text } = await openMixedRun({ permissions: ['view'] }, '?view=about');
  await expectVisible(page.getByRole('button', { name: text('portalRuns.follow-up.any'), disabled: true }));
  await expectVisible(page.getByText(text('portal.permission.run')));
  await expectVisible(page.getByText(text('portalRuns.time.queueMs')));
  expect(await page.getByRole('main').textContent()).not.toMatch(/Cost|NOK|Tokens/);
  await expectAccessible(page, 'run-read-only');
});

slowTest('another judge than the usual one cannot be chosen without manage-gates', async () => {
  const { page, text } = await openMixedRun({ permissions: ['view', 'run'] });
  await page.getByRole('button', { name: text('portalRuns.follow-up.judge.again') }).click();
  await page.getByRole('radio', { name: OTHER_JUDGE }).press('Space');
  await expectVisible(page.getByText(text('portal.permission.manage-gates')));
  await expectVisible(page.getByRole('radio', { name: JUDGE_MODEL, checked: true }));
});

test.each([
  ['cookies', undefined],
  ['a key', 'right'],
])('the results are downloaded when the session rides on %s', async (_, key) => {
  const { page, text } = await openMixedRun();
  if (key) {
    await page.evaluate(`sessionStorage.setItem('etterprov/api-key', '"${key}"')`);
    await page.reload();
    portal.access = (access, { authorization }) => (authorization === `Bearer ${key}` ? access : undefined);
  }
  await page.getByRole('button', { name: text('portalRuns.download.label') }).click();
  const link = page.getByRole('link', { name: 'CSV' });
  const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
  expect(download.url()).toMatch(key ? /^blob:/ : /^http:/);
  expect(download.suggestedFilename()).toMatch(/basics.*\.csv$/);
  expect(await readFile(await download.path(), 'utf8')).toContain('klagefrist');
  await expectGone(link);
  await expectFocused(page.getByRole('button', { name: text('portalRuns.download.label') }));
});

slowTest('a run that does not exist says so', async () => {
  const { page, text } = await portal.open('/runs/none');
  await expectVisible(page.getByText(text('errors.run-not-found')));
});

slowTest('a run that older rules scored can be scored again', async () => {
  const run = await world.run([{ input: '3 uker', expected: { contains: '3 uker' } }, ...checkedCases(1)]);
  await ageRuns(world, { '3 uker': '13 uker' });
  const opened = await portal.open(`/runs/${run.id}`);
  const { page, text } = opened;
  await expectPassed(opened, 2, 2);
  await expectAccessible(page, 'run-older-scoring');
  await confirm(page, text('portalRuns.follow-up.score-again.label'));
  await expectPassed(opened, 1, 2);
  await expectVisible(page.getByText(text('portalRuns.run.derived.score-again')));
  await expectGone(page.getByRole('button', { name: text('portalRuns.follow-up.score-again.label') }));
});
