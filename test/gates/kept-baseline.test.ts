import { Gates, KeptBaselines, Rubrics } from '#platform';
import { SCORING_VERSION } from '#rules';
import { checkedCases, JUDGE_MODEL, judgedCases, times, useWorld } from '../support/world.ts';
import { atLeast, gateSteps, noWorse, OBSERVED } from './support.ts';

const world = useWorld((settings) => ({ ...settings, judges: [JUDGE_MODEL, 'mistral-large'] }));
const { gated, failFirst, release } = gateSteps(world);

const published = new Map();

async function publish(cases) {
  await gated(cases, [atLeast(0.5)]);
  await world.rerun();
  const core = await release();
  const stored = (await world.http('get', '/test-sets/basics/versions/1/cases?limit=200')).body.items;
  return { core, cases: new Map([['basics', stored.map((each) => (each.split === 'open' ? each : undefined))]]) };
}

/** Publishes in one tenant, and moves to another that has only the evidence, with the texts of the open cases. */
async function keep(cases, { isAccepted = false } = {}) {
  if (!published.has(cases)) published.set(cases, await publish(cases));
  world.tenant += '-job';
  world.host.get(KeptBaselines).use(world.tenant, 'assistant', { ...published.get(cases), isAccepted });
}

async function reasonWith(cases, rule = noWorse(0.1, OBSERVED), settings = {}) {
  await gated(cases, [rule]);
  await world.rerun(settings);
  const { verdict, rules } = await world.host.get(Gates).runControls(world.caller, 'assistant');
  return verdict === 'inconclusive' ? rules[0].reason.code : verdict;
}

const CASES = checkedCases(40);
const reworded = (count) => CASES.map((each, n) => (n < count ? { ...each, input: `q${n + 100}` } : each));

test.each([
  [
    'the same cases in another order and under other ids',
    CASES.map((each) => ({ ...each, id: `x${each.id}` })).toReversed(),
    2,
    'pass',
  ],
  ['a regression under the same spec hash', CASES, 10, 'fail'],
  ['a regression beside many new cases', checkedCases(150), 10, 'fail'],
  ['a few reworded cases', reworded(3), 0, 'pass'],
  ['regressed cases that are reworded', reworded(10), 10, 'branches.kept.lost'],
  ['regressed cases that are removed', CASES.slice(10), 10, 'branches.kept.lost'],
  [
    'regressed cases that are made one group',
    CASES.map((each, n) => (n < 10 ? { ...each, group: 'g' } : each)),
    10,
    'branches.kept.rescued',
  ],
  ['no shared case', reworded(40), 0, 'gates.reason.no-shared-cases'],
])('against a kept baseline, %s', async (_name, cases, failing, expected) => {
  await keep(CASES);
  failFirst(failing);
  expect(await reasonWith(cases)).toBe(expected);
});

test.each([undefined, SCORING_VERSION + 1])('results of scoring version %s give no pass', async (scoringVersion) => {
  await keep(CASES);
  const { core, cases } = published.get(CASES);
  const runs = core.runs.map((run) => ({ ...run, scoringVersion }));
  world.host.get(KeptBaselines).use(world.tenant, 'assistant', { core: { ...core, runs }, cases });
  expect(await reasonWith(CASES)).toBe('gates.reason.no-shared-cases');
});

test('removed cases count for nothing once the change is accepted', async () => {
  await keep(CASES, { isAccepted: true });
  expect(await reasonWith(CASES.slice(10))).toBe('pass');
});

test('regressed cases cannot leave a rule by losing their tag', async () => {
  await keep(CASES.map((each) => ({ ...each, tags: ['frist'] })));
  failFirst(10);
  const cases = CASES.map((each, n) => ({ ...each, tags: n < 10 ? [] : ['frist'] }));
  expect(await reasonWith(cases, atLeast(0.9, { ...OBSERVED, tag: 'frist' }))).toBe('branches.kept.lost');
});

test('cases whose texts the file lacks count as failed, unless the rule is about the open ones', async () => {
  await keep([
    ...CASES,
    ...times(10, (n) => ({ input: `q skjult ${n + 100}`, split: 'holdout', expected: { contains: 'q' } })),
  ]);
  expect(await reasonWith(CASES)).toBe('branches.kept.lost');
  expect(await reasonWith(CASES, noWorse(0.1, { ...OBSERVED, split: 'open' }))).toBe('pass');
});

test.each([
  [JUDGE_MODEL, 'pass'],
  ['mistral-large', 'gates.reason.other-judge'],
])('a judged baseline, with %s as the judge', async (judge, expected) => {
  await keep(judgedCases(20));
  expect(await reasonWith(judgedCases(20), undefined, { judge })).toBe(expected);
});

test('a case is not compared across a change of its rubric', async () => {
  const cases = checkedCases(20).map((each) => ({ ...each, expected: { contains: 'q', rubrics: ['tone'] } }));
  const saveRubric = (criterion) => world.host.get(Rubrics).save(world.caller, 'tone', { criteria: [criterion] });
  await saveRubric('Er høflig og presis');
  await keep(cases);
  await saveRubric('Er høflig');
  expect(await reasonWith(cases)).toBe('gates.reason.no-shared-cases');
});
