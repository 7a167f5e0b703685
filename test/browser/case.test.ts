import { LANGUAGES } from '#i18n';
import { judgeReply } from '#testing';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { CASES, DEADLINE, MARKUP, scriptEveryOutcome, SECRET, WRONG } from './support/runs.ts';

const portal = usePortal();
const { world } = portal;

async function open(run, query, options) {
  const { page, text } = await portal.open(`/runs/${run.id}${query}`, options);
  return {
    page,
    text,
    drawer: page.getByRole('dialog'),
    expectCase: (id) =>
      expectVisible(page.getByRole('dialog', { name: text('portalRuns.case.title', { id }), exact: true })),
    step: (way) => page.getByRole('button', { name: text(`portalRuns.case.${way}`), disabled: false }).press('Enter'),
  };
}

function mixedRun() {
  scriptEveryOutcome(world);
  return world.run(CASES);
}

describe.each(TRIED_LANGUAGES)('in %s', (language) => {
  test('the failed criterion comes first, and each quote is marked in the answer', async () => {
    const { page, text, drawer } = await open(await mixedRun(), '?case=klagefrist', { language });
    expect(await drawer.getByRole('listitem').first().textContent()).toContain('Oppgir riktig frist');
    expect(await drawer.getByText(WRONG).locator('mark').allTextContents()).toEqual([
      'to måneder',
      'sender klagen til kommunen',
    ]);
    await expectVisible(drawer.getByText('Tre uker.', { exact: true }));
    await expectAccessible(page, 'case');
    await drawer.getByText(text('portal.label.technical')).click();
    await drawer.getByText(text('portalRuns.case.raw')).click();
    await expectVisible(drawer.getByText('"servedModels"'));
    await expectAccessible(page, 'case-technical');
  });

  slowTest(
    'a case that failed on its reference says so, and is one step from its editor until it is removed',
    async () => {
      world.judge = (request) => judgeReply(request, () => ({ verdict: 'fail', explanation: 'Fristen er en annen.' }));
      const frist = { id: 'frist', input: DEADLINE, expected: { reference: 'Tre uker.' } };
      const run = await world.run([frist, ...checkedCases(1)], {
        language: LANGUAGES.find((each) => each !== language),
      });
      await world.saveCases([{ ...frist, expected: { reference: 'Seks uker.' } }, ...checkedCases(1)]);
      const { page, text, drawer } = await open(run, '?case=frist', { language });
      const edit = { name: text('portalRuns.case.edit') };
      await expectVisible(
        drawer.getByText(text('scores.verdicts.fail', { criterion: text('scores.criteria.reference') })),
      );
      await expectVisible(drawer.getByText(text('portalRuns.case.since.changed', { version: 2 })));
      await expectAccessible(page, 'case-reference');
      await drawer.getByRole('link', edit).click();
      await expectVisible(
        page.getByRole('dialog', { name: text('portalTestSets.editor.title') }).getByText('Seks uker.'),
      );

      await world.saveCases(checkedCases(1));
      await page.goBack();
      await expectVisible(drawer.getByText(text('portalRuns.case.since.removed', { version: 3 })));
      await expectVisible(drawer.getByRole('button', { ...edit, disabled: true }));
      await expectAccessible(page, 'case-removed');
    },
  );

  slowTest('a failed check says what it found, and that very place is marked in the answer', async () => {
    world.answer = () => 'Fristen er **13 uker**. Saken tar 16 uker, eller 6 uker.';
    const expected = { contains: '3 uker', excludes: '6 uker' };
    const run = await world.run([{ id: 'frist', input: DEADLINE, expected }]);
    const { page, text, drawer } = await open(run, '?case=frist', { language });
    await expectVisible(
      drawer.getByText(text('scores.reasons.other-number', { expected: '3 uker', found: '13 uker' }), { exact: true }),
    );
    const marks = drawer.getByText('Saken tar').first().locator('mark');
    expect(
      await marks.evaluateAll((all) => all.map((mark) => [mark.textContent, mark.nextSibling.textContent])),
    ).toEqual([
      ['13 uker', '**. Saken tar 16 uker, eller '],
      ['6 uker', '.'],
    ]);
    await expectAccessible(page, 'case-found');
  });

  test('an error and an unscored answer say that they are no verdict', async () => {
    const { page, text, drawer, step } = await open(await mixedRun(), '?outcome=all&case=gebyr', { language });
    await expectVisible(drawer.getByText(text('portalRuns.meaning.unscored')));
    await expectVisible(drawer.getByText('Satsen står ikke i testtilfellet.').first());
    await expectAccessible(page, 'case-unscored');
    await step('next');
    await expectVisible(drawer.getByText(text('portalRuns.meaning.errored')));
    await expectAccessible(page, 'case-errored');
  });

  test('a holdout case says why it is hidden, and shows only to those who may see it', async () => {
    const run = await mixedRun();
    const { page, text, drawer } = await open(run, '?case=nabo', { language, permissions: ['view'] });
    await expectVisible(drawer.getByText(text('portal.permission.view-holdout')));
    expect(await page.content()).not.toMatch(/dispensasjonen|klageinteresse|NOK/);
    await expectAccessible(page, 'case-hidden');
    await expectVisible((await open(run, '?case=nabo')).drawer.getByText(SECRET).first());
  });

  test('a conversation shows each step, and opens on the repetition that failed', async () => {
    const replies = ['Hvilket vedtak gjelder det?', 'Tre uker.', 'Hvilket vedtak?', 'En måned.'];
    world.answer = () => replies.shift();
    const steps = [
      { input: 'Jeg vil klage.', expected: { contains: 'vedtak' } },
      { input: DEADLINE, expected: { contains: 'tre uker', excludes: ['måned', 'år'] } },
    ];
    const run = await world.run([{ id: 'samtale', steps }], { repetitions: 2, concurrency: 1 });
    const { page, text, drawer } = await open(run, '?case=samtale', { language });
    const second = drawer.getByRole('region', { name: text('portalRuns.case.step', { step: 2 }) });
    await expectVisible(second.getByText('En måned.'));
    await expectAccessible(page, 'case-steps');
    await drawer.getByRole('link', { name: text('portalRuns.case.repetition', { repetition: 1 }) }).click();
    await page.reload();
    await expectVisible(second.getByText('Tre uker.'));
  });
});

test('the keyboard steps through the failures, and comes back to the last that was read', async () => {
  const { page, text, drawer, expectCase, step } = await open(await mixedRun(), '?outcome=failed');
  await page.getByRole('link', { name: DEADLINE }).press('Enter');
  await expectVisible(drawer.getByRole('button', { name: text('portalRuns.case.previous'), disabled: true }));
  await page.keyboard.press('Escape');
  await expectFocused(page.getByRole('link', { name: DEADLINE }));

  await page.keyboard.press('Enter');
  await step('next');
  await expectCase('nabovarsel');
  await page.keyboard.press('Enter');
  await expectCase('nabo');
  await page.reload();
  await expectCase('nabo');
  await page.goBack();
  await expectCase('nabovarsel');
  await page.goForward();
  await expectCase('nabo');
  await page.keyboard.press('Escape');
  await expectGone(drawer);
  await expectFocused(page.getByRole('link', { name: SECRET }));
});

slowTest('a case that is closed before its list has come gives the focus to its link all the same', async () => {
  const { page, drawer, expectCase } = await open(await mixedRun(), '?outcome=failed&case=nabo');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/attempts\?.*outcome=failed/, (route) => held.then(() => route.continue()));
  await page.reload();
  await expectCase('nabo');
  await page.keyboard.press('Escape');
  await expectGone(drawer);
  await page.waitForURL((url) => !url.hash.includes('case='));
  release();
  await expectFocused(page.getByRole('link', { name: SECRET }));
});

slowTest('a run is read a page at a time, and Previous and Next go on at any depth', async () => {
  const run = await world.run(checkedCases(260));
  const { page, expectCase, step } = await open(run, '');
  await page.getByRole('link', { name: 'q24' }).waitFor();
  expect(await page.locator('tbody tr').count()).toBe(25);
  await page.getByRole('link', { name: 'q24' }).click();
  await step('next');
  await expectCase('c25');
  await page.reload();
  await step('previous');
  await expectCase('c24');

  await page.goto(portal.url(`/runs/${run.id}?case=c250`));
  await page.reload();
  await step('next');
  await expectCase('c251');
  await page.goto(portal.url(`/runs/${run.id}?search=5&case=c250`));
  await step('previous');
  await expectCase('c245');
});

test("markup in a case, an answer and a judge's words shows as text", async () => {
  world.judge = (request) => judgeReply(request, () => ({ verdict: 'fail', explanation: MARKUP, quote: '<b>fet' }));
  const id = '<i>"a"&b=#</i>';
  const run = await world.run([{ id, input: MARKUP, tags: ['<b>emne</b>'], expected: { criteria: MARKUP } }]);
  const { page, drawer, expectCase } = await open(run, '');
  await page.getByRole('link', { name: MARKUP }).click();
  await expectCase(id);
  await expectVisible(drawer.locator('p', { has: page.locator('mark'), hasText: MARKUP }));
  expect(await page.locator('main :is(img, i), main b:text-is("fet")').count()).toBe(0);
  await page.keyboard.press('Escape');
  await expectFocused(page.getByRole('link', { name: MARKUP }));
});

slowTest('a very long answer is cut until the rest is asked for, and never widens the page', async () => {
  const answer = `${'x'.repeat(5000)} ${'langt svar '.repeat(30_000)}slutten`;
  world.answer = () => answer;
  const { page, text, drawer } = await open(await world.run(checkedCases(1)), '?case=c0');
  const showAll = drawer.getByRole('button', { name: text('portalRuns.case.show-whole', { length: answer.length }) });
  await expectVisible(showAll);
  expect((await page.getByRole('main').textContent()).length).toBeLessThan(10_000);
  await expectAccessible(page, 'case-long');
  await showAll.click();
  await expectVisible(drawer.getByText('slutten'));
});

slowTest('a case that the run does not have says so', async () => {
  const { text, drawer } = await open(await world.run(checkedCases(1)), '?case=ukjent');
  await expectVisible(drawer.getByText(text('portalRuns.case.not-found')));
});
