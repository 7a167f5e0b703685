import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, JUDGE_MODEL, judgedCases, SERVICE_MODEL, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { atLeast } from './support/quality.ts';

const portal = usePortal((settings) => ({
  ...settings,
  judges: ['gpt-6-sol', JUDGE_MODEL, 'mistral-large'],
  environments: ['test', 'staging'],
}));
const { world } = portal;

async function seed(sets, spec = SPEC) {
  await world.saveDraft(spec);
  for (const [name, cases] of Object.entries(sets)) {
    await world.saveCases(cases, name);
    await portal.http('put', `/services/assistant/test-sets/${name}`).expect(200);
  }
}

async function openStart(query = '', options = {}) {
  const { page, text } = await portal.open(`/services/assistant/start${query}`, options);
  const words = (code, params) => text(`portalQuality.start.${code}`, params);
  const submit = page.getByRole('button', { name: words('submit') });
  const box = (name) => page.getByRole('checkbox', { name, exact: true });
  const chooseIn = (testSet) => page.getByRole('link', { name: words('choose-in', { testSet }) }).click();
  const done = () => page.getByRole('button', { name: words('done') }).click();
  const started = async () => {
    await page.waitForURL(/\/(runs|evaluations)\//);
    const { items } = (await portal.http('get', '/evaluations')).body;
    await Promise.all(items[0].runs.map((run) => world.wait(run)));
    return items;
  };
  return { page, text, words, submit, box, chooseIn, done, started };
}

const expectMixed = (box) => box.and(box.page().locator(':indeterminate')).waitFor();

test.each(TRIED_LANGUAGES)(
  "in %s, all sets run in the gate's environment, and lead to the evaluation",
  async (language) => {
    await seed({ basics: judgedCases(3), klager: checkedCases(2) });
    await world.saveGate([atLeast(1)], { environment: 'staging' });
    const { page, text, words, submit, box, started } = await openStart('', { language });
    await expectVisible(page.getByText(words('total', { count: 5 })));
    const kin = page.getByRole('radio', { name: 'gpt-6-sol', disabled: true });
    await expectVisible(kin);
    await expectVisible(
      page.getByText(text('judging.same-family', { judge: 'gpt-6-sol', families: 'openai', model: SERVICE_MODEL })),
    );
    await expectVisible(page.getByRole('radio', { name: JUDGE_MODEL, checked: true }));
    await expectAccessible(page, 'start');

    await page.getByText(words('more')).click();
    await box(words('stop-early')).check();
    await submit.click();
    const [evaluation] = await started();
    expect(page.url()).toBe(portal.url(`/evaluations/${evaluation.id}`));
    expect(evaluation).toMatchObject({ environment: 'staging', counts: { total: 5 } });
    expect(evaluation.runs).toMatchObject([{ wholeTestSet: true, stopEarly: true }, { wholeTestSet: true }]);
  },
);

test.each(TRIED_LANGUAGES)(
  'in %s, chosen cases and settings survive a reload, and lead to the run',
  async (language) => {
    const markup = { id: 'a/b&c', input: '<b>q</b>', expected: { contains: 'q' } };
    await seed({ basics: [...checkedCases(3), markup], klager: checkedCases(2) });
    const { page, text, words, submit, box, chooseIn, done, started } = await openStart('', { language });
    await box('klager').uncheck();
    await chooseIn('basics');
    await box('q1').uncheck();
    await expectVisible(box('<b>q</b>'));
    await expectMixed(box(words('whole')));
    await expectAccessible(page, 'start-cases');
    await done();

    await page.getByText(words('more')).click();
    await page.getByLabel(words('repetitions')).fill('21');
    await page.getByLabel(words('concurrency')).fill('2');

    await page.getByRole('radio', { name: words('judge.none') }).check();
    await page.getByLabel(text('portal.label.environment')).selectOption('staging');
    await page.reload();
    await expectMixed(box('basics'));
    await expectMixed(box(words('all-sets')));
    await expectVisible(page.getByText(words('no-evidence')));
    await expectVisible(page.getByText(words('other-environment')));
    await submit.click();
    await expectFocused(page.getByLabel(words('repetitions')));
    await expectVisible(page.getByText(words('whole-number', { max: 20 })));
    await expectAccessible(page, 'start-settings');

    await page.getByLabel(words('repetitions')).fill('2');
    await submit.click();
    const [{ runs }] = await started();
    expect(page.url()).toBe(portal.url(`/runs/${runs[0].id}`));
    expect(runs).toMatchObject([
      { wholeTestSet: false, repetitions: 2, concurrency: 2, judged: false, environment: 'staging' },
    ]);
    expect(new Set((await world.attempts(runs[0])).map((each) => each.case))).toEqual(new Set(['c0', 'c2', 'a/b&c']));
  },
);

slowTest('a large set is paged and searched, and its hidden holdout cases are spoken of', async () => {
  await seed({ basics: checkedCases(2000).map((each, n) => ({ ...each, split: n < 2 ? 'holdout' : 'open' })) });
  const { page, words, submit, box, chooseIn, done, started } = await openStart('', { permissions: ['view', 'run'] });
  await chooseIn('basics');
  await expectVisible(page.getByText(words('hidden', { count: 2 })));
  await expectVisible(box('q2'));
  expect(await page.getByRole('dialog').getByRole('listitem').count()).toBe(25);
  await expectAccessible(page, 'start-large');

  await box(words('whole')).uncheck();
  await box('q2').check();
  await page.getByRole('searchbox').fill('q199');
  await page.keyboard.press('Enter');
  await expectGone(box('q2'));
  await box(words('shown')).check();
  await done();
  await expectVisible(page.getByText(words('some', { chosen: 12, cases: 2000 })));
  await submit.click();
  expect((await started())[0].counts.total).toBe(12);
});

test('a case can be left out of a set of any size, and the hidden holdout cases stay in', async () => {
  await seed({ basics: checkedCases(210).map((each, n) => ({ ...each, split: n < 2 ? 'holdout' : 'open' })) });
  const { page, words, submit, box, chooseIn, done, started } = await openStart('', { permissions: ['view', 'run'] });
  await chooseIn('basics');
  await box('q3').uncheck();
  await done();
  await page.reload();
  await expectVisible(page.getByText(words('some', { chosen: 209, cases: 210 })));
  await submit.click();
  const ids = (await world.attempts((await started())[0].runs[0])).map((each) => each.case);
  expect([ids.length, ids.slice(0, 4)]).toEqual([209, ['c0', 'c1', 'c2', 'c4']]);
});

slowTest('ticking every case makes it a run of the whole set, and ticking none makes it no run', async () => {
  await seed({ basics: checkedCases(2) });
  const { page, words, submit, box, chooseIn, done, started } = await openStart();
  await box('basics').uncheck();
  await expectVisible(page.getByText(words('nothing')));
  expect(await submit.isDisabled()).toBe(true);
  await chooseIn('basics');
  await box(words('shown')).check();
  await done();
  await submit.click();
  expect((await started())[0].runs[0].wholeTestSet).toBe(true);
});

slowTest('the address names the version, the environment, the judge and the sets', async () => {
  await seed({ basics: checkedCases(2) });
  await world.saveCases(judgedCases(1), 'unlinked');
  const { specHash } = await world.saveDraft();
  await world.publish({ specHash, override: { reason: 'Først' } });
  await world.saveDraft({ ...SPEC, instructions: 'Ny.' });
  const { page, words, submit, box, started } = await openStart(
    `?specHash=${specHash}&environment=staging&set=unlinked&judge=mistral-large`,
  );
  await expectVisible(page.getByText(words('lead.version', { version: 1 })));
  await expectVisible(page.getByRole('radio', { name: 'mistral-large', checked: true }));
  await box('unlinked').uncheck();
  await box('unlinked').check();
  await submit.click();
  expect((await started())[0].runs).toMatchObject([{ specHash, environment: 'staging', testSet: 'unlinked' }]);
});

test('a double click after a reply that was lost starts one evaluation', async () => {
  portal.expectedErrors.push(/ERR_FAILED/);
  await seed({ basics: checkedCases(2) });
  const { page, text, submit, started } = await openStart();
  await page.route('**/assistant/evaluations', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await submit.click();
  await expectVisible(page.getByText(text('portal.problem.no-contact')));
  await submit.dblclick();
  expect(await started()).toHaveLength(1);
});

test('with no independent judge, the refusal lists its reasons, and the run can go without one', async () => {
  await seed({ basics: judgedCases(2) }, { model: 'my-deployment' });
  const { page, text, words, submit, started } = await openStart('', { language: 'nb' });
  await expectVisible(page.getByText(words('judge.none-available')));
  await submit.click();
  await expectVisible(page.getByRole('alert').getByText(text('judging.none-eligible')));
  await expectAccessible(page, 'start-refused');
  await page.getByRole('radio', { name: words('judge.none') }).check();
  await submit.click();
  expect((await started())[0].runs[0].judged).toBe(false);
});

slowTest('starting, and naming another judge, are disabled with the permission that they need', async () => {
  await seed({ basics: checkedCases(1) });
  const { page, text, submit } = await openStart('?judge=mistral-large', { permissions: ['view'] });
  for (const permission of ['run', 'manage-gates'])
    await expectVisible(
      page.getByText(text('portal.needs-permission', { permission: text(`portal.permission.${permission}`) })),
    );
  expect(await submit.isDisabled()).toBe(true);
  await expectVisible(page.getByRole('radio', { name: 'mistral-large', disabled: true, checked: false }));
  await expectAccessible(page);
});

slowTest('a service with no test set is led to adding one', async () => {
  await seed({});
  const { page, text } = await openStart();
  const add = page.getByRole('link', { name: text('portalQuality.step.add-test-set.action') });
  await expectVisible(add);
  await expectAccessible(page, 'start-empty');
  await add.click();
  await page.waitForURL(portal.url('/services/assistant/test-sets'));
});

test.each(TRIED_LANGUAGES)(
  'in %s, an edit brings an offer to run only what has changed, with the saving',
  async (language) => {
    await seed({ basics: judgedCases(4) });
    const first = await world.rerun();
    const { page, text, submit, started } = await openStart('', { language });
    await page.goto(page.url().replace('/services/assistant/start', '/test-sets/basics?do=add'));
    await page.getByLabel(text('portalTestSets.case.input'), { exact: true }).fill('Nytt?');
    await page
      .getByLabel(text('portalTestSets.editor.item', { label: text('portalTestSets.expected.criteria'), number: 1 }), {
        exact: true,
      })
      .fill('Svarer');
    await page.getByRole('button', { name: text('portalTestSets.save-version') }).click();
    const offer = page.getByRole('link', { name: text('reuse.offer-for', { service: 'assistant' }) });
    await expectVisible(offer);
    await expectAccessible(page, 'saved-with-offer');
    await offer.click();
    await expectVisible(page.getByText(text('reuse.saving.answers', { count: 4 })));
    const box = page.getByRole('checkbox', { name: text('reuse.offer') });
    await box.uncheck();
    await expectVisible(page.locator('.estimate-figures').getByText('10', { exact: true }));
    await box.check();
    await expectVisible(page.locator('.estimate-figures').getByText('2', { exact: true }));
    await expectAccessible(page, 'start-only-changed');
    await submit.click();
    expect((await started())[0].runs[0].carried).toEqual({ from: first.id, answers: 4, rescored: 0 });
    await expectVisible(page.getByText(text('reuse.carried', { count: 4 })));
    await expectAccessible(page, 'run-carried');
  },
);
