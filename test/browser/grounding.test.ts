import { judgeReply } from '#testing';
import { casesWith } from '../gates/support.ts';
import { claiming, PASSAGE, PLAIN, saveRubric, SEARCH, useSearch } from '../grounding/support.ts';
import { checkedCases } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';

const search = useSearch();
const portal = usePortal(search.settings);
const { world } = portal;

describe.each(TRIED_LANGUAGES)('in %s', (language) => {
  test('each claim is marked in the answer, and in the passage that bears on it', async () => {
    const sources = [{ id: 'bibliotek', text: 'Biblioteket er åpent på lørdager.' }, PASSAGE];
    search.answers(() => ({ text: 'Du har seks uker på deg. Send klagen til kommunen.', sources }));
    world.judge = claiming(
      {
        claim: 'Klagen går til kommunen',
        quote: 'Send klagen til kommunen',
        support: 'supported',
        evidence: 'Klagen sendes til kommunen',
      },
      {
        claim: 'Fristen er seks uker',
        quote: 'Du har seks uker',
        support: 'contradicted',
        evidence: 'Klagefristen er tre uker',
      },
    );
    const run = await world.run(
      [{ id: 'frist', input: 'Hvordan klager jeg?', expected: { faithful: true, sources: ['klage'] } }],
      SEARCH,
    );
    const { page, text } = await portal.open(`/runs/${run.id}?case=frist`, { language });
    const marked = (claim) => page.locator(`mark[data-claims="${claim}"]`).allTextContents();
    await expectVisible(page.getByText(text('portalRuns.passages.more', { count: 1 })));
    expect(await marked(2)).toEqual(['Send klagen til kommunen', 'Klagen sendes til kommunen']);
    expect(await marked(1)).toContain('Klagefristen er tre uker');
    await page.locator('.run-pair').last().scrollIntoViewIfNeeded();
    await expectAccessible(page, 'case-claims');
    await page.keyboard.press('Escape');
    await expectVisible(page.getByText(text('runs.sources.summary', { notFound: 0, misused: 1 })));
  });

  test('a cell of the confusion matrix opens its cases', async () => {
    world.answer = ({ input }) => input.split(' ')[0];
    const pairs = [
      ['Bygg', 'Bygg'],
      ['Bygg', 'Helse'],
      ['Helse', 'Helse'],
      ['Skole', 'Ukjent'],
    ];
    const run = await world.run(
      pairs.map(([label, given], n) => ({ id: `c${n}`, input: `${given} ${n}`, expected: { label } })),
    );
    const { page, text } = await portal.open(`/runs/${run.id}?view=metrics`, { language });
    const cell = page.getByRole('link', {
      name: text('portalRuns.classes.cell', { label: 'bygg', answered: 'helse' }),
    });
    await expectVisible(cell);
    await expectAccessible(page, 'classes');
    await cell.click();
    await expectVisible(page.getByRole('link', { name: 'Helse 1' }));
    expect(await page.locator('.run-cases tbody tr').count()).toBe(1);
  });

  test('an example is copied, tried on saved answers, saved, and given to every case', async () => {
    await world.run(checkedCases(2));
    world.judge = (request) =>
      judgeReply(request, undefined, undefined, { level: (_, { output }) => (output === 'q0' ? 1 : 4) });
    const { page, text } = await portal.open('/rubrics', { language });
    const copy = page.getByRole('region', { name: text('rubrics.examples.relevance.title') }).getByRole('link');
    await expectVisible(copy);
    await expectAccessible(page, 'rubrics');
    await copy.click();
    await page.getByRole('textbox', { name: text('portalRubrics.name') }).fill('Vår relevans');
    await page.getByRole('button', { name: text('portalRubrics.trial.go'), disabled: false }).click();
    await expectVisible(page.getByText(text('rubrics.tried', { passed: 1, count: 2 })));
    await expectAccessible(page, 'rubric-trial');
    await page.getByRole('button', { name: text('portalRubrics.save') }).click();
    await expectVisible(page.getByText(text('portalRubrics.unused', { version: 1 })));

    await page.goto(portal.url('/test-sets/basics?do=defaults'));
    await page.getByRole('checkbox', { name: 'vår-relevans' }).check();
    await expectAccessible(page, 'defaults');
    await page.getByRole('button', { name: text('portalTestSets.defaults.save') }).click();
    await expectVisible(page.getByText(text('portalTestSets.defaults.some', { count: 1 })));
    expect((await world.rerun()).metrics['rubric:vår-relevans']).toMatchObject({ estimate: 0.5, n: 2 });
  });
});

test('a reviewer labels by the rubric that she is shown, and a colleague cannot change one that a gate reads', async () => {
  await saveRubric(world, 'plain', PLAIN);
  const run = await world.run(casesWith({ rubrics: ['plain'] }, 1));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.5, metric: 'rubric:plain' }]);
  const { page, text } = await portal.open('/reviews', { permissions: ['view', 'review', 'manage'] });
  await page.getByRole('link', { name: text('portalReview.tab.begin') }).click();
  await expectVisible(page.getByText(PLAIN.criteria[0]));
  await expectAccessible(page, 'review-rubric');
  await page.keyboard.press('2');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: text('portalReview.blind.results') }).click();
  await expectVisible(page.getByRole('link', { name: 'q0' }));
  expect(page.url()).toContain(run.id);
  await expectAccessible(page, 'review-rubric-results');

  await page.goto(portal.url('/rubrics/plain'));
  await expectVisible(page.getByRole('button', { name: text('portalRubrics.save-version'), disabled: true }));
  await expectAccessible(page, 'rubric-gated');
});
