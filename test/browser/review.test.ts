import { casesOf, honestly, judgeByWords, reviewing } from '../review/support.ts';
import { slowTest } from '../support/exhaustive.ts';
import { eventually, JUDGE_MODEL } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';

const OTHER_JUDGE = 'mistral-large';

const portal = usePortal((settings) => ({ ...settings, judges: [JUDGE_MODEL, OTHER_JUDGE] }));
const { world } = portal;
const review = reviewing(world);

beforeEach(() => {
  world.judge = judgeByWords;
});

const progress = ({ page, text }, labelled, left) =>
  expectVisible(page.getByText(text('portalReview.blind.progress', { labelled, left })));

const untilNoneIsHeld = () =>
  eventually(
    async () =>
      (await world.sql('SELECT FROM sampled_answers WHERE verdict IS NULL AND shown_at IS NOT NULL')).length === 0,
  );

test.each(TRIED_LANGUAGES)(
  'someone who may only review lands on what waits, and meets no refusal or verdict (%s)',
  async (language) => {
    await world.run(casesOf({ bothPass: 1, bothFail: 1 }));
    const user = await portal.open('', { language, permissions: ['review'] });
    const { page, text } = user;
    const replies = [];
    page.on('response', (reply) => reply.url().includes('/api/tenants/') && replies.push(reply));
    await page.goto(portal.url('/services'));
    await page.reload();

    await expectVisible(page.getByText(text('portalReview.home.left', { count: 2 })));
    expect(await page.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual([text('portal.nav.reviews')]);
    await expectAccessible(page, 'review-home');
    await page.getByRole('link', { name: text('portalReview.tab.begin') }).click();
    await progress(user, 0, 2);
    await page.getByRole('radio', { name: text('review.label.unsure') }).check();
    await page.getByRole('button', { name: text('portalReview.blind.save') }).click();
    await progress(user, 1, 1);
    await expectAccessible(page, 'review-blind');

    await page.getByRole('link', { name: text('portalReview.blind.finish') }).click();
    await untilNoneIsHeld();
    await page.getByRole('link', { name: text('portalReview.tab.go-on') }).click();
    await progress(user, 1, 1);
    await page.keyboard.press('1');
    await page.keyboard.press('Enter');
    await expectVisible(page.getByText(text('portalReview.blind.yours', { count: 2 })));
    expect(await page.getByRole('link', { name: text('portalReview.blind.results') }).count()).toBe(0);
    await expectAccessible(page, 'review-done');
    await page.getByRole('link', { name: text('portalReview.blind.what-else') }).click();
    await expectVisible(page.getByText(text('portalReview.home.none')));
    await expectAccessible(page, 'review-home-empty');

    const read = new Set(
      replies.map((reply) => `${reply.status()} ${new URL(reply.url()).pathname.split('/').at(-1)}`),
    );
    expect(read).toEqual(new Set(['200 reviews', '200 steps', '200 hold']));
  },
);

slowTest('the keys work after a click outside the card, and rest while the keyboard is elsewhere', async () => {
  await world.run(casesOf({ bothPass: 1, onlyJudgePasses: 1, bothFail: 1 }));
  const user = await portal.open('/services');
  const { page, text } = user;
  await page
    .getByRole('navigation')
    .getByRole('link', { name: text('portal.nav.reviews') })
    .click();
  await page.getByRole('link', { name: text('portalReview.tab.begin') }).click();
  await progress(user, 0, 3);
  await page.getByRole('link', { name: text('portalReview.blind.finish') }).focus();
  await page.keyboard.press('1');
  expect(await page.getByRole('radio', { checked: true }).count()).toBe(0);

  const outside = [
    page.getByRole('heading', { level: 1 }),
    page.getByRole('button', { name: text('portal.shell.colours.dark') }),
    page.getByRole('banner').getByText(text('portal.name')),
  ];
  for (const [labelled, place] of outside.entries()) {
    await progress(user, labelled, 3 - labelled);
    await place.click();
    await page.keyboard.press(
      honestly(await page.getByRole('heading', { level: 2 }).textContent()) === 'pass' ? '1' : '2',
    );
    await page.keyboard.press('Enter');
  }
  await expectVisible(page.getByText(text('portalReview.blind.done')));
  await page.getByRole('link', { name: text('portalReview.blind.results') }).click();
  await expectVisible(page.getByText(text('portalReview.corrected.labels', { count: 3 })));
  await expectVisible(page.getByRole('link', { name: 'bad liked 1' }));
});

slowTest(
  'a reviewer counts her own labels, goes on when another was first, and frees her answer when she leaves the portal',
  async () => {
    const run = await world.run(casesOf({ bothPass: 4 }));
    const colleague = { actor: 'colleague' };
    await review.label(run, { count: 1, caller: colleague });
    const user = await portal.open(`/runs/${run.id}/review`, { permissions: ['review'] });
    const { page, text } = user;
    await progress(user, 0, 3);

    await world.sql('UPDATE sampled_answers SET shown_at = NULL WHERE verdict IS NULL');
    await review.label(run, { count: 2, caller: colleague });
    await page.keyboard.press('1');
    await page.keyboard.press('Enter');
    await expectVisible(page.getByText(text('portalReview.blind.late')));
    await progress(user, 0, 1);
    await page.goto('about:blank');
    await untilNoneIsHeld();
  },
);

test.each(TRIED_LANGUAGES)('a disagreement shows both verdicts, and leads to each remedy (%s)', async (language) => {
  const run = await world.run(casesOf({ bothPass: 1, onlyJudgePasses: 1 }));
  await review.label(run);
  const { page, text } = await portal.open(`/runs/${run.id}?view=review`, { language });
  await expectVisible(page.getByRole('link', { name: 'bad liked 1' }));
  await expectAccessible(page, 'review-tab');
  await page.getByRole('link', { name: 'bad liked 1' }).click();
  const drawer = page.getByRole('dialog', { name: text('portalReview.opened.disputed', { id: 'c1' }) });
  const side = (name) => drawer.getByRole('region', { name: text(`portalReview.opened.${name}`) });
  await expectVisible(side('people').getByText(text('review.label.fail'), { exact: true }));
  await expectVisible(side('judge').getByText(text('review.label.pass'), { exact: true }).first());
  await expectVisible(side('judge').getByText('Er riktig'));
  expect((await side('people').boundingBox()).y).toBe((await side('judge').boundingBox()).y);
  await expectAccessible(page, 'review-disagreement');

  await expectVisible(drawer.getByText(text('portalReview.keep.as-note')));
  await drawer.getByRole('button', { name: text('portalReview.keep.action') }).click();
  const testSet = { nb: 'basics-gjennomgått', en: 'basics-reviewed' }[language];
  await expectVisible(drawer.getByText(text('portalReview.keep.done', { testSet, service: 'assistant' })));
  expect((await portal.http('get', '/services/assistant/test-sets')).body.items).toEqual(['basics', testSet]);

  const follow = async (link, arrival) => {
    await drawer.getByRole('link', { name: text(link) }).click();
    await expectVisible(arrival);
    await page.goBack();
  };
  await follow(
    'portalReview.keep.open',
    page
      .getByRole('dialog', { name: text('portalTestSets.case.title'), exact: true })
      .getByText('bad liked 1')
      .first(),
  );
  await follow(
    'portalReview.fix.action',
    page.getByRole('dialog', { name: text('portalTestSets.editor.title') }).getByText('bad liked 1'),
  );
  await follow(
    'portalReview.other.action',
    page.getByRole('button', { name: text('portalReview.judges.score', { count: 2 }) }),
  );
});

slowTest('next goes to the next disagreement, past the first page, and closing keeps the list', async () => {
  const disputed = casesOf({ onlyJudgePasses: 26 });
  const cases = disputed.flatMap((each, n) => [each, { ...each, id: `agreed-${n}`, input: `good liked ${n}` }]);
  const run = await world.run(cases);
  await review.upload(run, cases);
  const { page, text } = await portal.open(`/runs/${run.id}?view=review`, { permissions: ['view'] });
  const opened = (id) => page.getByRole('dialog', { name: text('portalReview.opened.disputed', { id }) });
  const step = (name) => page.getByRole('button', { name: text(`portalRuns.case.${name}`) });

  await page.getByRole('link', { name: 'bad liked 24' }).click();
  await step('next').click();
  await expectVisible(opened('c25'));
  await page.reload();
  await expectVisible(opened('c25').getByRole('button', { name: text('portalReview.fix.action'), disabled: true }));
  expect(await step('next').isDisabled()).toBe(true);
  await step('previous').click();
  await expectVisible(opened('c24'));
  await page.keyboard.press('Escape');
  await expectFocused(page.getByRole('link', { name: 'bad liked 24' }));
  await expectVisible(page.getByRole('link', { name: 'bad liked 25' }));
});

test('imported labels calibrate a judge for the gate, and a new judge scores them once, after an estimate', async () => {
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
  await page.getByRole('link', { name: 'good spurned 30' }).click();
  await expectVisible(page.getByText(text('portalReview.keep.as-reference')));
  await page.getByRole('button', { name: text('portalRuns.case.next') }).click();
  await expectVisible(page.getByRole('dialog', { name: text('portalReview.opened.disputed', { id: 'c31' }) }));
  await page.keyboard.press('Escape');

  await page
    .getByRole('banner')
    .getByRole('link', { name: text('portal.nav.judges') })
    .click();
  const score = page.getByRole('button', { name: text('portalReview.judges.score', { count: 60 }) });
  await expectVisible(score);
  await expectAccessible(page, 'review-judges');
  await score.click();
  const question = page.getByRole('dialog');
  await expectVisible(question.getByRole('definition').getByText('60', { exact: true }));
  await expectAccessible(page, 'review-estimate');
  expect(await world.sql('SELECT FROM runs')).toHaveLength(1);
  await question
    .getByRole('button', { name: text('portalReview.judges.score', { count: 60 }) })
    .evaluate((button) => [button.click(), button.click()]);
  await expectGone(question);
  await expectVisible(page.getByText(text('gates.calibration-status.calibrated'), { exact: true }).nth(1));
  expect((await review.judges()).map(({ model }) => model)).toEqual([OTHER_JUDGE, JUDGE_MODEL]);
  expect(await world.sql('SELECT FROM runs')).toHaveLength(2);
});
