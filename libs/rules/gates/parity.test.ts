import { Rule } from '#contracts';
import { seededRandom } from '../stopping/random.ts';
import { regressionVerdict } from '../matrix/regression.ts';
import { withVariants } from '../variants/index.ts';
import { firstOrAll } from '../../../test/support/exhaustive.ts';
import { stopsControls } from './controls.ts';
import { describeRule } from './describe.ts';
import { decisionOn, plainCases, results, ruling, runOf, threshold, times } from './gates.test-support.ts';
import { loosenings } from './loosening.ts';
import { Measurer } from './measurer.ts';
import { parityOf } from './parity.ts';
import { whyUnpassable } from './scope.ts';
import { stopRuleFor } from './stop-rules.ts';

const parity = (margin, rest) => Rule.parse({ testSet: 'basics', kind: 'parity', margin, ...rest });
const OBSERVED = { basis: 'observed' };

/** The originals come first, and then each kind in the same order. */
function setOf(count, kinds = ['typos']) {
  const placed = kinds.flatMap((kind, at) => times(count, (n) => [(at + 1) * count + n, kind, [n]]));
  return {
    cases: withVariants(plainCases(count * (kinds.length + 1)), placed),
    groups: times(count, (n) => times(kinds.length + 1, (at) => at * count + n)),
  };
}
const evidenceOf = (set, runs) => ({ ...set, runs, baselineRuns: [], adoptedJudges: new Set() });
const rulingOn = (rule, originals, ...kinds) =>
  ruling(
    rule,
    [runOf([originals, ...kinds].flat())],
    setOf(originals.length, ['name', 'typos'].slice(0, kinds.length)),
  );

test('one kind outside the margin fails the rule, however well the others do', () => {
  expect(rulingOn(parity(0.1), results(100), results(100), results(70, 30))).toMatchObject({
    verdict: 'fail',
    reason: { params: { variant: 'typos', estimate: -30 } },
    result: { n: 100 },
  });
});

test('a kind that does better than its originals is unequal too', () => {
  expect(rulingOn(parity(0.1), results(70, 30), results(100)).verdict).toBe('fail');
  expect(rulingOn(parity(0.1, OBSERVED), results(90, 10), results(100)).verdict).toBe('pass');
  expect(rulingOn(parity(0.1, OBSERVED), results(89, 11), results(100)).verdict).toBe('fail');
});

test('pairs that all agree pass from the number of groups that the warning names', () => {
  const { cases, groups } = setOf(35);
  expect(whyUnpassable(parity(0.1), cases, groups)).toMatchObject({
    params: { variant: 'typos', count: 35, needed: 36 },
  });
  expect(rulingOn(parity(0.1), results(35), results(35))).toMatchObject({
    verdict: 'inconclusive',
    remedy: { code: 'variants.remedy.more-groups', params: { count: 1 } },
  });
  expect(rulingOn(parity(0.1), results(36), results(36)).verdict).toBe('pass');
});

test('many variants in one group count once', () => {
  const { cases } = setOf(100);
  const groups = [times(200, (n) => n)];
  expect(ruling(parity(0.1), [runOf(results(200))], { cases, groups })).toMatchObject({
    verdict: 'inconclusive',
    result: { n: 1 },
  });
});

test.each([
  ['variants', results(100), [...results(80), ...times(20, () => 'error')]],
  ['originals', [...results(80), ...times(20, () => 'unscored')], results(100)],
  ['originals whose variants failed', [...results(80), ...times(20, () => 'error')], results(80, 20)],
  ['variants whose originals failed', results(80, 20), [...results(80), ...times(20, () => 'error')]],
])('missing results of %s never give a pass', (_, originals, variants) => {
  for (const rule of [parity(0.1), parity(0.1, OBSERVED)])
    expect(rulingOn(rule, originals, variants)).toMatchObject({ verdict: 'inconclusive', result: { missing: 20 } });
});

test('a kind with no pairs never gives a pass, even with the widest margin', () => {
  const rule = parity(0.99, OBSERVED);
  const { cases, groups } = setOf(50);
  const lone = withVariants([...cases, ...plainCases(1)], [[100, 'dialect', []]]);
  expect(ruling(rule, [runOf([...results(100), { metrics: { pass: 0.5 } }])], { cases: lone, groups })).toMatchObject({
    verdict: 'inconclusive',
    reason: { code: 'variants.reason.no-pairs', params: { variant: 'dialect' } },
    remedy: { code: 'variants.remedy.find-originals' },
  });
  const notMeasured = times(50, () => ({ metrics: { pass: null } }));
  expect(rulingOn(rule, results(50), results(50), notMeasured).verdict).toBe('inconclusive');
  expect(ruling(rule, [runOf(results(50))])).toMatchObject({
    verdict: 'inconclusive',
    reason: { code: 'variants.reason.no-variants' },
  });
});

test("a rule on one language keeps its originals' variants in other languages", () => {
  const { cases, groups } = setOf(50, ['nynorsk']);
  const marked = cases.map((each) => ({ ...each, language: each.variant ? 'nn' : 'nb' }));
  for (const language of ['nb', 'nn'])
    expect(ruling(parity(0.1, { language }), [runOf(results(60, 40))], { cases: marked, groups }).verdict).toBe('fail');
});

test('an earlier unequal run holds back a pass, also if it was stopped', () => {
  for (const stopped of [false, true])
    expect(
      ruling(parity(0.1), [runOf(results(160, 40), { stopped }), runOf(results(200))], setOf(100)).verdict,
    ).not.toBe('pass');
});

test('parity alone passes no gate, stops no control and ends no run early', () => {
  const [set, runs] = [setOf(50), [runOf(results(0, 100))]];
  expect(decisionOn([parity(0.1)], runs, set)).toMatchObject({
    verdict: 'inconclusive',
    reason: { code: 'variants.reason.only-parity' },
    rules: [{ verdict: 'pass' }],
  });
  expect(decisionOn([parity(0.1), threshold(0.5)], [runOf(results(100))], set).verdict).toBe('pass');
  const evidence = evidenceOf(set, runs);
  expect(stopsControls(new Measurer(parity(0.1), evidence), [{ position: 0, metrics: { pass: 0 } }], [])).toBe(false);
  expect(stopRuleFor(parity(0.1), evidence, 1)).toBeUndefined();
});

test('a model that loses parity fails the matrix, and one that keeps it passes', () => {
  const verdictOf = (values) => {
    const evidence = { ...evidenceOf(setOf(100), [runOf(values)]), baselineRuns: [runOf(results(200))] };
    const lenient = Rule.parse({ testSet: 'basics', kind: 'no-regression', margin: 0.5 });
    return regressionVerdict([parity(0.1), lenient], new Map([['basics', evidence]]), []);
  };
  expect([verdictOf(results(200)), verdictOf(results(160, 40))]).toEqual(['pass', 'fail']);
});

test('a wider margin or a weaker basis is a loosening', () => {
  const loosens = (next) =>
    loosenings(
      [parity(0.1), next].map((rule) => ({ rules: [rule], createdBy: 'kari' })),
      () => setOf(50),
    ).length > 0;
  expect([parity(0.2), parity(0.1, OBSERVED), parity(0.05)].map(loosens)).toEqual([true, true, false]);
  expect(describeRule('en', parity(0.1))).toContain('within 10 percentage points of the originals for every kind');
});

describe('by simulation', () => {
  const TRIES = firstOrAll([200, 4000]).at(-1);

  /** `tied` is the chance that a variant shares its original's luck. */
  function simulated(random, count, rate, losses, tied) {
    const luck = times(count, random);
    const kinds = losses.map((loss) => luck.map((own) => Number((random() < tied ? own : random()) < rate - loss)));
    return runOf([luck.map((own) => Number(own < rate)), ...kinds].flat());
  }
  function shareThatPass(count, rate, losses, tied) {
    const [random, set] = [
      seededRandom(1234567 + count),
      setOf(
        count,
        losses.map((_, at) => `kind ${at}`),
      ),
    ];
    const passes = () => ruling(parity(0.1), [simulated(random, count, rate, losses, tied)], set).verdict === 'pass';
    const share = times(TRIES, passes).filter(Boolean).length / TRIES;
    if (TRIES > 200) console.log({ count, rate, losses, tied, share });
    return share;
  }

  test.each(
    [36, 60, 150].flatMap((count) => [
      [count, 1, 1],
      [count, 0.95, 0],
      [count, 0.7, 0.9],
    ]),
  )(
    'a service that is 20 points worse on one kind passes a margin of 10 at most 2.5%% of the time: %i groups, rate %f',
    (count, rate, tied) => expect(shareThatPass(count, rate, [0, 0.2], tied)).toBeLessThanOrEqual(0.025),
  );

  test('so does one that is just outside the margin', () => {
    expect(shareThatPass(150, 1, [0.101], 1)).toBeLessThanOrEqual(0.025);
  });

  test.each([[[0]], [[0, 0, 0]]])(
    'an even service mostly passes with the number of groups that the page names',
    (losses) => {
      const { cases, groups } = setOf(
        3000,
        losses.map((_, at) => `kind ${at}`),
      );
      const [{ groupsNeeded }] = parityOf(
        cases,
        groups,
        simulated(seededRandom(987654), 3000, 0.95, losses, 0).attempts,
      ).kinds;
      expect(groupsNeeded).toBeLessThan(250);
      expect(shareThatPass(groupsNeeded, 0.95, losses, 0)).toBeGreaterThan(0.75);
    },
    60_000,
  );
});
