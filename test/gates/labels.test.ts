import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { checkedCases, fairJudge, JUDGE_MODEL, useWorld } from '../support/world.ts';
import { atLeast, casesWith, gateSteps, noWorse, numberIn, specWith } from './support.ts';

const world = useWorld();
const { gated, release, review, trySpec } = gateSteps(world);

const rule = async () => (await world.decide()).rules[0];
const failingOneIn = (every) => (input) => (numberIn(input) % every === 0 ? 'fail' : 'pass');

const importFails = (count, madeBy = 'people') =>
  world
    .http('post', `/eval-runs/${run.id}/labels`)
    .query({ filename: 'labels.csv', madeBy, source: 'Skript' })
    .type('application/octet-stream')
    .send(Buffer.from(['case,label', ...CASES.slice(0, count).map(({ id }) => `${id},fail`)].join('\n')))
    .expect(201);

const CASES = casesWith({ criteria: 'Er riktig' }, 60);

/** The judge passes all of them. */
let run;
beforeEach(async () => {
  await gated(CASES, [atLeast(0.8)]);
  run = await world.rerun();
});

test('where the whole interval of the corrected rate is under the bar, the rule fails, and its evidence verifies', async () => {
  await review(run, 60, failingOneIn(2));
  const { correctedPassRate } = (await world.http('get', `/eval-runs/${run.id}/review`)).body;
  expect(correctedPassRate.estimate).toBeCloseTo(0.5);
  expect(await rule()).toMatchObject({
    verdict: 'fail',
    reason: { message: expect.stringContaining("people's labels on 60 answers, the result is 50%") },
  });
  await release({ override: { reason: 'Haster.' } });
});

test('where only the corrected rate is, there is no pass', async () => {
  await review(run, 60, failingOneIn(4));
  expect(await rule()).toMatchObject({ verdict: 'inconclusive', reason: { code: 'gates.reason.people' } });
});

test('labels that agree with the judge change nothing', async () => {
  await review(run, 10, () => 'pass');
  expect((await rule()).verdict).toBe('pass');
});

test("a rule on the judge's own metric is held to them too", async () => {
  await world.saveGate([atLeast(0.8, { metric: 'judge:criteria' })]);
  await review(run, 60, failingOneIn(2));
  expect((await rule()).verdict).toBe('fail');
});

test('neither a new run nor a new hash gets round them, until people have reviewed the new draft', async () => {
  await review(run, 60, failingOneIn(2));
  await world.rerun();
  expect((await rule()).verdict).toBe('fail');

  const { runs } = await trySpec(specWith(1));
  expect(await rule()).toMatchObject({ reason: { code: 'gates.reason.people-earlier' }, remedyRun: runs[0].id });
  await review(runs[0], 29, () => 'pass');
  expect((await rule()).reason.code).toBe('gates.reason.people-earlier');
  await review(runs[0], 1, () => 'pass');
  expect((await rule()).reason.code).not.toMatch(/people/);
});

test.each([
  ['people', 'fail'],
  ['model', 'pass'],
])('imported labels by %s that fail half of the answers give %s', async (madeBy, verdict) => {
  await importFails(30, madeBy);
  expect((await rule()).verdict).toBe(verdict);
});

slowTest('a review is not advised against imported labels, which it cannot change', async () => {
  await importFails(15);
  expect(await rule()).toMatchObject({ verdict: 'inconclusive', remedy: { code: 'gates.remedy.improve' } });
});

test('neither a new snapshot of the judge nor labels that say "unsure" replace those on an earlier draft', async () => {
  await review(run, 60, failingOneIn(2));
  world.judge = (request) => ({ text: fairJudge(request), servedModel: `${JUDGE_MODEL}-20261001` });
  const { runs } = await trySpec(specWith(1));
  await review(runs[0], 30, () => 'unsure');
  expect((await rule()).reason.code).toBe('gates.reason.people-earlier');
});

test.each([
  ['failed-cases-lost', CASES.filter((_, n) => n % 2)],
  ['cases-rescued', [...CASES, ...checkedCases(300).slice(60)]],
])('a change of cases that hides what people have failed must be accepted: %s', async (reason, cases) => {
  await review(run, 60, failingOneIn(2));
  await world.saveCases(cases);
  await world.rerun();
  expect((await rule()).reason.code).toBe(`gates.reason.${reason}`);
});

test.each(
  firstOrAll([
    ['passed all', 'fail', () => 'pass'],
    ['failed as many', 'pass', failingOneIn(2)],
  ]),
)('where people %s of the published answers, a rule on regression is a %s', async (_, verdict, ofPublished) => {
  await release();
  await review(run, 60, ofPublished);
  await world.saveGate([noWorse(0.1)]);
  await review((await trySpec(specWith(1))).runs[0], 60, failingOneIn(2));
  expect((await rule()).verdict).toBe(verdict);
});
