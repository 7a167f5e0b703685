import { judgeReply } from '#testing';
import { JUDGE_MODEL, judgedCases } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';

const PANEL = [JUDGE_MODEL, 'gemini-4-pro', 'mistral-large'];

const portal = usePortal((settings) => ({
  ...settings,
  models: { ...settings.models, 'gemini-4-pro': { connection: 'first' }, 'gemma-4': { connection: 'first' } },
  judges: ['gpt-6-sol', ...PANEL, 'gemma-4'],
}));
const { world } = portal;

async function open(path) {
  const { page, text } = await portal.open(path, { language: 'nb' });
  const words = (code, params) => text(`portalProvenance.${code}`, params);
  const follow = (name) => page.getByRole('link', { name }).first().click();
  return { page, text, words, follow };
}

test('a panel is chosen at the start, and its disagreement is followed to what each member replied', async () => {
  await world.saveDraft();
  const graded = {
    id: 'frist',
    input: 'Hvor lang er klagefristen?',
    expected: { reference: 'Tre uker.', minGrade: 4 },
  };
  await world.saveCases([graded, ...judgedCases(2)]);
  await portal.http('put', '/services/assistant/test-sets/basics').expect(200);
  world.answer = () => 'Fristen er tre uker, se q.';
  world.judge = (request) =>
    judgeReply(request, undefined, () => ({
      grade: request.model === 'gemma-4' ? 2 : 4,
      explanation: `Begrunnelse fra ${request.model}.`,
      quote: 'tre uker',
    }));

  const { page, text, words, follow } = await open('/services/assistant/start');
  const member = (name) => page.getByRole('checkbox', { name, exact: true });
  const submit = page.getByRole('button', { name: text('portalQuality.start.submit') });
  await page.getByRole('radio', { name: words('choice.panel') }).click();
  await expectVisible(page.getByText(words('choice.kin', { model: 'gemini-4-pro' })));
  await expectAccessible(page, 'panel-choice');
  await member('gemini-4-pro').click();
  await submit.click();
  await expectFocused(member('gemini-4-pro'));
  await member('gemma-4').click();
  await submit.click();

  await expectVisible(page.getByText(words('panel.disputed', { disputed: 1, judged: 3 })));
  await follow(words('panel.see-disputed'));
  await expectGone(page.getByRole('link', { name: 'q0' }));
  await follow(graded.input);
  await expectVisible(page.getByText(words('grade', { grade: 4 }), { exact: true }));
  await expectVisible(page.getByText(words('vote.fail', { model: 'gemma-4' })));
  await expectAccessible(page, 'panel-case');

  await follow(words('verdict.open'));
  await expectVisible(page.getByText('Begrunnelse fra gemma-4.', { exact: true }));
  await page.getByText(words('sent.message')).click();
  await expectVisible(page.getByText(world.judgeRequests.find(({ input }) => input.includes('grading')).input));
  await expectAccessible(page, 'verdict');

  await follow(words('run.title'));
  await expectVisible(page.getByRole('heading', { name: words('panel.title') }));
  await expectAccessible(page, 'panel-provenance');
});

test("a run's provenance leads to the releases that relied on its judge, and the run can go to a panel", async () => {
  const run = await world.run(judgedCases(2));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 1, basis: 'observed' }]);
  await world.publish({ specHash: run.specHash });

  const { page, text, words, follow } = await open(`/runs/${run.id}?view=about`);
  const again = page.getByRole('button', { name: text('portalRuns.follow-up.judge.again') });
  await again.click();
  await page.getByRole('radio', { name: words('choice.panel') }).click();
  await again.last().click();
  await expectVisible(page.getByText(words('panel.undisputed')));
  expect(world.serviceRequests).toHaveLength(2);

  await page.goBack();
  await follow(words('run.title'));
  await expectVisible(page.getByText(/^gpt-6-sol er i samme modellfamilie/));
  await expectAccessible(page, 'provenance');
  await follow(words('run.see-judge'));
  await expectVisible(page.getByText(words('judge.relied', { count: 1 })));
  await expectVisible(page.getByText(words('judge.as-member')));
  await expectAccessible(page, 'judge');
  await follow(words('judge.release', { service: 'assistant', version: 1 }));
  await expectVisible(page.getByText(text('evidence.release.passed')));
});
