import { firstOrAll, slowTest } from '../../../test/support/exhaustive.ts';
import { drawOrder, StopWatch } from '../stopping/index.ts';
import { seededRandom } from '../stopping/random.ts';
import { decisionOn, noRegression, plainCases, runOf, threshold, times } from './gates.test-support.ts';
import { stopRuleFor } from './stop-rules.ts';

const GATE = [threshold(0.9)];

const sum = (values) => values.reduce((total, value) => total + value, 0);
const shareOf = (trials, happens) => sum(times(trials, () => Number(happens()))) / trials;
const drawer = (seed) => {
  const random = seededRandom(seed);
  return (rate, cases) => times(cases, () => Number(random() < rate));
};
const passes = (runs, options) =>
  decisionOn(options?.rules ?? GATE, runs, { cases: plainCases(100), ...options }).verdict === 'pass';

test('a service at 0.89 passes a gate of 0.90 on 100 cases in under 2.5% of single runs', () => {
  const draw = drawer(101);
  expect(shareOf(4000, () => passes([runOf(draw(0.89, 100))]))).toBeLessThan(0.025);
});

test('a first spec at 0.98 passes the same gate on one run, most times', () => {
  const draw = drawer(102);
  expect(shareOf(500, () => passes([runOf(draw(0.98, 100))]))).toBeGreaterThan(0.9);
});

/** Each case's chance of passing. A share of them is always right or always wrong, and the rest are alike. */
const serviceOf = (random, rate, fixed) => times(100, () => (random() < fixed ? Number(random() < rate) : rate));
const answersOf = (random, service) => service.map((chance) => Number(random() < chance));

/** It is cancelled at the failure that would keep it from passing. Any copies come after the first 100 cases. */
function runUntilLost(random, service) {
  const values = [];
  let failures = 0;
  for (const chance of service) {
    const value = random() < chance ? 1 : 0;
    if (values.push(value) <= 100 && value === 0 && ++failures > 4) return { values, stopped: true };
  }
  return { values, stopped: false };
}

/**
 * Tries 20 specs of one service, and runs each up to 10 times. She may first paste four copies each of ten cases
 * that she has seen pass.
 */
function triesEverything(random, fixed, pastes) {
  const original = serviceOf(random, 0.89, fixed);
  const seen = answersOf(random, original);
  const copied = pastes ? [...seen.keys()].filter((index) => seen[index]).slice(0, 10) : [];
  const service = [...original, ...copied.flatMap((index) => times(4, () => original[index]))];
  const groups = copied.map((index, place) => [index, ...times(4, (copy) => 100 + 4 * place + copy)]);

  for (let spec = 0; spec < 20; spec++) {
    const tries = [];
    while (tries.length < 10) {
      const { values, stopped } = runUntilLost(random, service);
      tries.push([values, { stopped }]);
      if (stopped) continue;
      const options = { cases: plainCases(service.length), groups, needsConfirming: spec > 0 };
      if (
        passes(
          tries.map((each) => runOf(...each)),
          options,
        )
      )
        return true;
    }
  }
  return false;
}

describe.each(firstOrAll([0.8, 0.5, 0]))('with %d of the cases fixed as right or wrong', (fixed) => {
  test.each([false, true])(
    'twenty specs at 0.89, rerun and cancelled, pass in at most 5%% of trials (copies: %s)',
    (pastes) => {
      const random = seededRandom(103);
      const share = shareOf(1000, () => triesEverything(random, fixed, pastes));
      expect(share).toBeLessThanOrEqual(0.05);
    },
  );

  slowTest('a tenth spec at 0.98 passes its run and the confirming one in at least 88% of trials', () => {
    const random = seededRandom(106);
    const share = shareOf(2000, () => {
      const service = serviceOf(random, 0.98, fixed);
      return passes(
        times(2, () => runOf(answersOf(random, service))),
        { needsConfirming: true },
      );
    });
    expect(share).toBeGreaterThanOrEqual(0.88);
  });
});

describe.each(
  firstOrAll([
    [0.9, 1],
    [0.93, 3],
    [0.7, 1],
  ]),
)('after a rate of %d in %d runs of 100 cases', (rate, earlier) => {
  const isCalledChanged = (draw, now) => {
    const runs = [...times(earlier, () => runOf(draw(rate, 100))), runOf(draw(now, 100))];
    return passes(runs, { rules: [threshold(0.01, { basis: 'observed' })] }) === false;
  };

  test('an unchanged service is called changed in at most 3% of reruns', () => {
    const draw = drawer(107);
    const share = shareOf(2000, () => isCalledChanged(draw, rate));
    expect(share).toBeLessThanOrEqual(0.03);
  });

  // Cases that flip at random as often as at 0.7 hide a drop from any test that keeps to 3%.
  test(`a drop of 20 points is caught at least ${rate < 0.9 ? 80 : 95}% of the time`, () => {
    const draw = drawer(108);
    const share = shareOf(2000, () => isCalledChanged(draw, rate - 0.2));
    expect(share).toBeGreaterThanOrEqual(rate < 0.9 ? 0.8 : 0.95);
  });
});

test.each(firstOrAll([100, 30, 300]))(
  'a true drop of 10 points passes no-regression at 0.05 in under 2.5%% of runs of %d cases',
  (count) => {
    const draw = drawer(104);
    const options = () => ({
      rules: [noRegression(0.05)],
      cases: plainCases(count),
      baselineRuns: [runOf(draw(0.9, count))],
    });
    expect(shareOf(1000, () => passes([runOf(draw(0.8, count))], options()))).toBeLessThan(0.025);
  },
);

describe('stopping early on 500 cases', () => {
  const rule = stopRuleFor(
    GATE[0],
    { cases: plainCases(500), groups: [], runs: [], baselineRuns: [], adoptedJudges: new Set() },
    1,
  );

  function casesRun(values, seed) {
    const order = drawOrder(values.length, seed);
    const watch = new StopWatch([rule], order, 1);
    for (const index of order) watch.add(index, { pass: values[index] });
    return watch.blocked?.seen ?? values.length;
  }

  test('needs at least five times fewer calls for a service at 0.80', () => {
    const draw = drawer(105);
    expect(sum(times(300, (seed) => casesRun(draw(0.8, 500), seed * 7919))) / 300).toBeLessThan(100);
  });

  test('gives up on under 1% of runs that would only just have passed, even where the file puts its failures first', () => {
    const values = times(500, (index) => Number(index >= 500 - rule.passesNeeded));
    expect(sum(times(600, (seed) => Number(casesRun(values, seed * 7919) < 500))) / 600).toBeLessThan(0.01);
  });
});
