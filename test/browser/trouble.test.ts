import { judgeReply } from '#testing';
import { startMatrix } from '../matrix/support.ts';
import { optIn, splitCases, startOptimising } from '../optimiser/support.ts';
import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { checkedCases, eventually, judgedCases, SERVICE_MODEL } from '../support/world.ts';
import { expectAccessible, expectGone, expectVisible } from './support/checks.ts';
import { usePortal } from './support/portal.ts';
import { confirm, holdAnswers, OTHER_JUDGE, titled, withJudges } from './support/runs.ts';

const portal = usePortal(withJudges);
const { world } = portal;

test('a hang shows on an open run without a reload, and in the list of evaluations', async () => {
  const letThrough = holdAnswers(world);
  const run = await world.start(checkedCases(20));
  const { page, text } = await portal.open(`/runs/${run.id}`, { language: 'nb' });
  await expectVisible(page.getByText(text('portalRuns.end.unknown')));
  await eventually(() => world.serviceRequests.length === 8);

  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + 50_000);
  const notice = page.getByText(text('runs.cause.silent'));
  await expectVisible(notice);
  await expectAccessible(page, 'trouble-hang');
  await page.goto(portal.url('/evaluations'));
  await expectVisible(page.getByRole('table').getByText(text('runs.cause.silent')));
  await expectAccessible(page, 'trouble-list');
  letThrough(Infinity);
  await expectGone(notice);
});

slowTest(
  'a run that an outage stopped is resumed in one step, and then leads to the run that continued it',
  async () => {
    world.answer = ({ input }) => (Number(input.slice(1)) < 12 ? input : { error: 'server-error' });
    const run = await world.run(checkedCases(31), { concurrency: 2 });
    const { page, text } = await portal.open(`/runs/${run.id}`);
    await expectVisible(page.getByText(text('runs.stop.provider-unavailable', { model: SERVICE_MODEL })));
    await expectVisible(page.getByText(text('runs.cause.unavailable')));
    await expectAccessible(page, 'trouble-outage');

    world.answer = ({ input }) => input;
    const resume = text('portalRuns.follow-up.resume.label');
    await confirm(page, resume);
    await expectVisible(titled(page, text('portal.passed-of', { passed: 31, total: 31 })));
    await page.goto(portal.url(`/runs/${run.id}`));
    await expectVisible(page.getByRole('link', { name: text('portalRuns.follow-up.see-continued') }));
    await expectGone(page.getByRole('button', { name: resume }));
  },
);

slowTest('a run that a useless judge stopped can be resumed with another', async () => {
  world.judge = (request) => (request.model === OTHER_JUDGE ? judgeReply(request) : 'Svaret ser bra ut.');
  const run = await world.run(judgedCases(20));
  const { page, text } = await portal.open(`/runs/${run.id}`, { language: 'nb' });
  await expectVisible(page.getByText(text('runs.cause.invalid')));
  const name = text('portalRuns.follow-up.resume.label');
  await page.getByRole('button', { name }).click();
  await page.getByRole('radio', { name: OTHER_JUDGE }).check();
  await expectAccessible(page, 'trouble-judge');
  await page.getByRole('dialog').getByRole('button', { name }).click();
  await expectVisible(titled(page, text('portal.passed-of', { passed: 20, total: 20 })));
});

test('a completed run with errors leads with them, and has no tick', async () => {
  world.answer = ({ input }) => (input === 'q1' ? { error: 'bad-request' } : input);
  const run = await world.run(checkedCases(4));
  const { page, text } = await portal.open(`/evaluations/${run.evaluation}`, { language: 'nb' });
  await page.getByRole('link', { name: text('runs.see-missing') }).click();
  await expectVisible(page.getByRole('button', { name: text('portalRuns.follow-up.retry-errors.label') }));
  await expectVisible(page.getByText(text('runs.trouble.ended.answers', { count: 1 })));
  await expectVisible(page.getByText(text('runs.state.incomplete')));
  await expectAccessible(page, 'trouble-completed');
});

test.each(
  firstOrAll([
    ['matrices', () => startMatrix(world, { models: [SERVICE_MODEL, 'gpt-6-sol'] })],
    ['optimisations', () => optIn(world, splitCases(20, 10)).then(() => startOptimising(world))],
  ]),
)('a hang shows on the page of one of the %s', async (path, start) => {
  const letThrough = holdAnswers(world);
  await world.saveDraft();
  await world.saveCases(checkedCases(20));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.5 }]);
  const { id } = await start();
  const { page, text } = await portal.open(`/${path}/${id}`);
  await eventually(() => world.serviceRequests.length >= 8);

  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + 50_000);
  await expectVisible(page.getByText(text('runs.cause.silent')));
  await expectAccessible(page, `trouble-${path}`);
  await portal.http('post', `/${path}/${id}/cancel`).send({}).expect(200);
  letThrough(Infinity);
});

slowTest(
  'a stopped run is not offered for resuming once its test set has changed, or its service is archived',
  async () => {
    await world.run(checkedCases(20));
    await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.5 }]);
    world.answer = () => ({ error: 'bad-request' });
    const { id } = await world.rerun();
    await world.saveCases(checkedCases(40));
    const { page, text } = await portal.open('/services');
    await expectVisible(page.getByText(text('portal.services.older-cases')));
    await page.getByRole('link', { name: 'assistant' }).click();
    await expectVisible(page.getByText(text('portalQuality.step.run.why')));
    expect(await page.getByText(text('runs.stop.no-answers')).count()).toBe(0);

    await portal.http('patch', '/services/assistant').send({ archived: true }).expect(200);
    await page.goto(portal.url(`/runs/${id}`));
    await page.reload();
    await expectVisible(page.getByText(text('services.listing.service.closed')).first());
    expect(await page.getByRole('button', { name: text('portalRuns.follow-up.resume.label') }).isDisabled()).toBe(true);
  },
);
