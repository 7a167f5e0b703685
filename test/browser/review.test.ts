import { casesOf, honestly, judgeByWords, reviewing } from '../review/support.ts';
import { JUDGE_MODEL } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const OTHER_JUDGE = 'mistral-large';

const portal = usePortal((settings) => ({ ...settings, judges: [JUDGE_MODEL, OTHER_JUDGE] }));
const { world } = portal;
const review = reviewing(world);

beforeEach(() => {
  world.judge = judgeByWords;
});

test('a reviewer labels a sample by keyboard, finds the disagreement, and makes a test case of it', async () => {
  const run = await world.run(casesOf({ bothPass: 2, onlyJudgePasses: 1, bothFail: 1 }));
  const { page, text } = await portal.open(`/runs/${run.id}?view=review`, { language: 'nb' });
  await page.getByRole('link', { name: text('portalReview.tab.begin') }).click();

  for (let labelled = 0; labelled < 4; labelled++) {
    await expectVisible(page.getByText(text('portalReview.blind.progress', { labelled, left: 4 - labelled })));
    const question = await page.getByRole('heading', { level: 2 }).textContent();
    await page.keyboard.press(honestly(question) === 'pass' ? '1' : '2');
    if (labelled === 0) await expectAccessible(page, 'review-blind');
    await page.keyboard.press('Enter');
  }
  await expectVisible(page.getByText(text('portalReview.blind.done')));
  await page.getByRole('link', { name: text('portalReview.blind.results') }).click();

  await expectVisible(page.getByText(text('portalReview.corrected.labels', { count: 4 })));
  await expectVisible(page.getByRole('link', { name: 'bad liked 2' }));
  await page.getByRole('button', { name: text('portalReview.make-case') }).click();
  await expectVisible(page.getByText(text('portalReview.made-case', { testSet: 'basics-reviewed' })));
  await expectAccessible(page, 'review-tab');
});

test('someone who may only review can do so, by the address', async () => {
  const run = await world.run(casesOf({ bothPass: 1 }));
  const { page, text } = await portal.open(`/runs/${run.id}/review`, { permissions: ['review'] });
  await page.getByRole('radio', { name: text('review.label.unsure') }).check();
  await page.getByRole('button', { name: text('portalReview.blind.save') }).click();
  await expectVisible(page.getByText(text('portalReview.sampled', { count: 1 })));
});

test('imported labels calibrate a judge for the gate, and a new judge scores them with one click', async () => {
  const cases = casesOf({ bothPass: 30, onlyPersonPasses: 1, onlyJudgePasses: 1, bothFail: 28 });
  const run = await world.run(cases);
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.3, requireCalibratedJudge: true }]);
  const { page, text } = await portal.open(`/runs/${run.id}?view=review`, { language: 'nb' });

  await page.getByRole('button', { name: text('portalReview.import.title') }).click();
  const buffer = Buffer.from(
    ['testtilfelle;merking', ...cases.map(({ id, input }) => `${id};${honestly(input)}`)].join('\n'),
  );
  await page.locator('input[type=file]').setInputFiles({ name: 'merkinger.csv', mimeType: 'text/csv', buffer });
  await page.getByRole('radio', { name: text('portalReview.import.people.name') }).check();
  await page.getByRole('textbox', { name: text('portalReview.import.source') }).fill('Fagavdelingen');
  await expectAccessible(page, 'review-import');
  await page.getByRole('button', { name: text('portalReview.import.submit'), exact: true }).click();
  await page.getByRole('button', { name: text('portalReview.import.done') }).click();

  await page.goto(portal.url('/services/assistant'));
  const judge = page.getByRole('link', { name: text('portalReview.judge-named', { model: JUDGE_MODEL }) });
  await expectVisible(judge);
  await expectAccessible(page, 'review-decision');
  await judge.click();
  await expectVisible(page.getByRole('row', { name: `${text('review.table.people-pass')} 30 1` }));
  await expectVisible(page.getByRole('link', { name: 'good spurned 30' }));
  await expectAccessible(page, 'review-calibration');

  await page
    .getByRole('banner')
    .getByRole('link', { name: text('portal.nav.judges') })
    .click();
  const score = page.getByRole('button', { name: text('portalReview.judges.score', { count: 60 }) });
  await expectVisible(score);
  await expectAccessible(page, 'review-judges');
  await score.click();
  await expectVisible(page.getByText(text('gates.calibration-status.calibrated'), { exact: true }).nth(1));
  expect((await review.judges()).map(({ model }) => model)).toEqual([OTHER_JUDGE, JUDGE_MODEL]);
});
