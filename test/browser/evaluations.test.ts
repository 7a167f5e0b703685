import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { CASES, confirm, holdAnswers, scriptEveryOutcome, titled } from './support/runs.ts';

const portal = usePortal();
const { world } = portal;

async function evaluate(service, testSets, settings) {
  await world.saveDraft(SPEC, service);
  for (const [name, cases] of Object.entries(testSets)) await world.saveCases(cases, name);
  const request = { testSets: Object.keys(testSets).map((testSet) => ({ testSet })), ...settings };
  return (await portal.http('post', `/services/${service}/evaluations`).send(request).expect(202)).body;
}

describe.each(TRIED_LANGUAGES)('in %s', (language) => {
  test('a new evaluation appears by itself, shows its progress and expected end, and can be cancelled', async () => {
    const { page, text } = await portal.open('/evaluations', { language });
    await expectVisible(page.getByText(text('portalRuns.evaluations.none')));
    await expectAccessible(page, 'evaluations-empty');

    const letThrough = holdAnswers(world);
    await evaluate('byggesak', { vanlige: checkedCases(10), vanskelige: checkedCases(10) }, { concurrency: 1 });
    await expectVisible(page.getByText(text('portalRuns.end.unknown')));
    letThrough(5);
    await expectVisible(page.getByText(text('portal.progress.done', { done: 5, total: 20 })).first());
    await expectVisible(page.getByText(text('portalRuns.end.expected').split('{{')[0]));
    await expectVisible(page.getByText(text('portalRuns.evaluations.under-way', { count: 1 })));
    expect(await page.locator('tbody tr').count()).toBe(1);
    await expectAccessible(page, 'evaluations-live');

    await confirm(page, text('portalRuns.cancel.evaluation'));
    await expectVisible(page.getByText(text('portal.passed-of', { passed: 5, total: 20 })));
    await expectVisible(page.getByText(text('runs.state.cancelled'), { exact: true }));
    await expectFocused(page.getByRole('main'));
  });

  test("an evaluation's page follows each of its runs, and leads to their failures", async () => {
    const letThrough = holdAnswers(world);
    const wrong = [{ id: 'feil', input: 'Hei', expected: { contains: 'x' } }];
    const { id } = await evaluate('byggesak', { vanlige: checkedCases(4), vanskelige: wrong });
    const { page, text } = await portal.open(`/evaluations/${id}`, { language });
    await expectVisible(titled(page, text('portal.progress.done', { done: 0, total: 5 })));
    await expectAccessible(page, 'evaluation-live');
    letThrough(5);
    await expectVisible(titled(page, text('portal.passed-of', { passed: 4, total: 5 })));
    await expectAccessible(page, 'evaluation');
    await page.getByRole('link', { name: text('portalRuns.evaluation.read-failed', { count: 1 }) }).click();
    await expectVisible(page.getByRole('link', { name: 'Hei' }));
  });

  slowTest('the choice of service survives reload, Back and Forward', async () => {
    scriptEveryOutcome(world);
    await world.wait((await evaluate('byggesak', { spørsmål: CASES })).runs[0]);
    await world.wait((await evaluate('klage', { frister: checkedCases(3) })).runs[0]);
    const { page, text } = await portal.open('/evaluations', { language });
    const other = page.getByRole('link', { name: 'byggesak' });
    await expectVisible(other);
    await expectAccessible(page, 'evaluations');
    await page.getByLabel(text('portal.label.service'), { exact: true }).selectOption('klage');
    await expectGone(other);
    await page.reload();
    await expectVisible(page.getByRole('link', { name: 'klage' }));
    expect(await other.count()).toBe(0);
    await page.goBack();
    await expectVisible(other);
    await page.goForward();
    await expectGone(other);
  });
});

slowTest('one who may only view is told why they cannot cancel', async () => {
  const letThrough = holdAnswers(world);
  const { id, runs } = await evaluate('byggesak', { vanlige: checkedCases(1) });
  const { page, text } = await portal.open(`/evaluations/${id}`, { permissions: ['view'] });
  await page.getByRole('button', { name: text('portalRuns.cancel.evaluation'), disabled: true }).press('Enter');
  await expectVisible(page.getByText(text('portal.permission.run')));
  expect(await page.getByRole('dialog').count()).toBe(0);
  letThrough(1);
  expect((await world.wait(runs[0])).state).toBe('completed');
});
