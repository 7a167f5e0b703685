import * as fc from 'fast-check';
import { explain } from '#i18n';
import {
  decisionOn,
  derivedFrom,
  noRegression,
  plainCases,
  results,
  ruling,
  runOf,
  threshold,
  times,
} from './gates.test-support.ts';

const observed = (min) => threshold(min, { basis: 'observed' });

describe('a threshold', () => {
  test.each([
    [36, 0, 'pass'],
    [35, 0, 'inconclusive'],
    [92, 8, 'inconclusive'],
    [97, 3, 'pass'],
    [80, 20, 'fail'],
  ])('of 0.9 on the 95%% bound, with %d passes and %d fails, is %s', (passes, fails, verdict) => {
    expect(ruling(threshold(0.9), [runOf(results(passes, fails))]).verdict).toBe(verdict);
  });

  test.each([
    [0.92, 23, 2, 'pass'],
    [0.92, 22, 3, 'fail'],
    [1, 3, 0, 'pass'],
    [0.7, 7, 3, 'pass'],
  ])('of %d on these cases only, with %d passes and %d fails, is %s', (min, passes, fails, verdict) => {
    expect(ruling(observed(min), [runOf(results(passes, fails))]).verdict).toBe(verdict);
  });

  test('that is inconclusive says what would settle it, in both languages', () => {
    const { reason, remedy } = ruling(threshold(0.9), [runOf(results(20))]);
    expect(explain('en', reason)).toBe('The result is 100%, but the true level could be anywhere from 83.1% to 100%.');
    expect(explain('en', remedy)).toBe('At this level, about 16 more cases would settle it.');
    expect(explain('nb', remedy)).toBe('På dette nivået vil omtrent 16 testtilfeller til avgjøre det.');
    expect(ruling(threshold(0.9), [runOf(results(17, 3))]).remedy.code).toBe('gates.remedy.improve');
  });

  test('for one split, tag or language reads those cases alone', () => {
    const cases = [
      { split: 'open', language: 'nb', tags: ['a'], metrics: [] },
      { split: 'holdout', language: 'nn', tags: ['b'], metrics: [] },
    ];
    const verdictFor = (scope) =>
      ruling(threshold(1, { basis: 'observed', ...scope }), [runOf([1, 0])], { cases }).verdict;
    expect([{ split: 'open' }, { tag: 'a' }, { language: 'nb' }].map(verdictFor)).toEqual(['pass', 'pass', 'pass']);
    expect([{ split: 'holdout' }, { tag: 'b' }, { language: 'nn' }].map(verdictFor)).toEqual(['fail', 'fail', 'fail']);
    expect(verdictFor({ tag: 'a', language: 'nn' })).toBe('inconclusive');
  });

  test('on another metric leaves out the cases that it does not apply to', () => {
    const cases = plainCases(3).map((each, index) => ({ ...each, metrics: index < 2 ? ['citations'] : [] }));
    const run = runOf([{ metrics: { citations: 0.8 } }, { metrics: { citations: null } }, 0]);
    expect(ruling(threshold(0.8, { metric: 'citations', basis: 'observed' }), [run], { cases })).toMatchObject({
      verdict: 'pass',
      result: { n: 1, missing: 0 },
    });
  });
});

describe('a missing result', () => {
  test('takes the worst value for a pass and the best for a fail', () => {
    expect(ruling(observed(0.75), [runOf([1, 1, 1, 'error'])]).verdict).toBe('pass');
    expect(ruling(observed(0.75), [runOf([1, 0, 0, 'unscored'])]).verdict).toBe('fail');
    expect(ruling(observed(0.75), [runOf([1, 1, 0, 'error'])])).toMatchObject({
      verdict: 'inconclusive',
      remedy: { code: 'gates.remedy.fill-in', params: { count: 1 } },
    });
  });

  test('in the baseline is taken at its best for a pass', () => {
    const rule = noRegression(0, { basis: 'observed' });
    expect(ruling(rule, [runOf([1, 0])], { baselineRuns: [runOf([1, 'error'])] }).verdict).toBe('inconclusive');
  });

  test('never turns a verdict into a pass, or into a fail', () => {
    const verdictOf = (values, basis) => ruling(threshold(0.6, { basis }), [runOf(values)]).verdict;
    const values = fc.array(fc.constantFrom(1, 1, 1, 0), { minLength: 2, maxLength: 60, size: 'max' });
    const property = fc.property(values, fc.nat(), fc.constantFrom('interval', 'observed'), (all, lost, basis) => {
      expect([verdictOf(all, basis), 'inconclusive']).toContain(verdictOf(all.with(lost % all.length, 'error'), basis));
    });
    fc.assert(property, { seed: 3 });
  });
});

describe('pooling', () => {
  test('running again never replaces a bad run, and n still counts cases', () => {
    const [bad, good] = [runOf(results(50, 50)), runOf(results(100))];
    expect(ruling(threshold(0.9), [bad, good])).toMatchObject({
      verdict: 'fail',
      result: { estimate: 0.75, n: 100 },
      runs: [bad.id, good.id],
    });
  });

  test('a retry fills in an error, and the answers that it carries count once', () => {
    const first = runOf([0, 'error']);
    const { result } = ruling(observed(1), [first, derivedFrom(first, [0, 1]), runOf([1, 1])]);
    expect(result).toMatchObject({ estimate: 0.75, missing: 0 });
  });

  test('two retries of one error are two answers, and both count', () => {
    const first = runOf(['error']);
    expect(ruling(observed(1), [first, derivedFrom(first, [0]), derivedFrom(first, [1])]).result.estimate).toBe(0.5);
  });

  test('an answer that is judged again counts under its first valid verdict, until the new judge is adopted', () => {
    const first = runOf([0, 'unscored']);
    const runs = [
      first,
      derivedFrom(first, [1, 1], { judge: 'second' }),
      derivedFrom(first, [0, 0], { judge: 'second' }),
    ];
    expect(ruling(observed(1), runs).result).toMatchObject({ estimate: 0.5, missing: 0 });
    expect(ruling(observed(1), runs, { adopted: ['second'] }).verdict).toBe('pass');
  });

  test('a stopped run counts against a pass, and is listed', () => {
    const stopped = runOf([0, 'error'], { stopped: true });
    expect(ruling(observed(1), [runOf([1, 1]), stopped])).toMatchObject({
      verdict: 'inconclusive',
      reason: { code: 'gates.reason.stopped-runs' },
      stoppedRuns: [stopped.id],
    });
  });

  test('what a stopped run never got to does not count against a pass', () => {
    expect(ruling(observed(1), [runOf([1, 1]), runOf([1, 'error'], { stopped: true })]).verdict).toBe('pass');
  });

  test('a stopped run never counts for a pass', () => {
    const rounds = fc.array(fc.array(fc.constantFrom(1, 1, 0, 'error'), { minLength: 8, maxLength: 8 }), {
      minLength: 2,
      maxLength: 4,
    });
    const property = fc.property(rounds, ([completed, ...stopped]) => {
      const alone = ruling(observed(0.6), [runOf(completed)]).verdict;
      const countedChains = ruling(observed(0.6), [
        runOf(completed),
        ...stopped.map((values) => runOf(values, { stopped: true })),
      ]).verdict;
      expect(alone === 'pass' ? ['pass', 'inconclusive'] : [alone]).toContain(countedChains);
    });
    fc.assert(property, { seed: 4 });
  });
});

describe('the newest run', () => {
  const round = fc.array(fc.constantFrom(1, 1, 1, 0, 'error'), { minLength: 12, maxLength: 12 });

  test('is never rescued by the earlier ones, and a pass among them all means that it passes alone', () => {
    const property = fc.property(fc.array(round, { maxLength: 3 }), round, (earlier, newest) => {
      const alone = ruling(observed(0.6), [runOf(newest)]).verdict;
      const { verdict } = ruling(
        observed(0.6),
        [...earlier, newest].map((values) => runOf(values)),
      );
      expect(
        { pass: ['pass', 'inconclusive', 'fail'], inconclusive: ['inconclusive', 'fail'], fail: ['fail'] }[alone],
      ).toContain(verdict);
    });
    fc.assert(property, { seed: 5 });
  });

  test("asks again where an earlier one got an error, but leaves that run's unscored answers missing", () => {
    expect(ruling(observed(1), [runOf([1, 'error']), runOf([1, 1])]).verdict).toBe('pass');
    expect(ruling(observed(1), [runOf([1, 'unscored']), runOf([1, 1])]).verdict).toBe('inconclusive');
  });

  test('includes what resuming an older run has answered since', () => {
    const old = runOf([1, 'error', 'error', 'error'], { stopped: true });
    const runs = [old, runOf([1, 1, 1, 1]), derivedFrom(old, [1, 0, 0, 0])];
    expect(ruling(observed(0.6), runs)).toMatchObject({ verdict: 'fail', result: { estimate: 0.25 } });
  });

  test("is not called changed for another judge's verdicts", () => {
    const runs = [runOf(results(100)), runOf(results(80, 20), { judge: 'second' })];
    expect(ruling(observed(0.6), runs).verdict).toBe('pass');
  });

  test('is not confirmed across a stopped run that went badly', () => {
    const [good, bad] = [() => runOf(results(100)), runOf(results(0, 5), { stopped: true })];
    const verdictOf = (runs) => ruling(threshold(0.9), runs, { cases: plainCases(100), needsConfirming: true }).verdict;
    expect([[good()], [good(), bad, good()], [bad, good(), good()]].map(verdictOf)).toEqual([
      'inconclusive',
      'inconclusive',
      'pass',
    ]);
  });

  test.each([
    ['own reused', 'inconclusive'],
    ['own reused reused', 'inconclusive'],
    ['own weak reused reused', 'inconclusive'],
    ['reused own', 'pass'],
    ['own own reused reused', 'pass'],
    ['own own some', 'pass'],
  ])('is confirmed only by verdicts that were asked for anew: %s', (kinds, verdict) => {
    const made = {
      own: () => runOf(results(100)),
      weak: () => runOf(results(94, 6)),
      reused: () => runOf(results(100), { reusesVerdicts: true }),
      some: () => runOf(results(50), { reusesVerdicts: true, stopped: true }),
    };
    const runs = kinds.split(' ').map((kind) => made[kind]());
    expect(ruling(threshold(0.9), runs, { needsConfirming: true }).verdict).toBe(verdict);
  });
});

describe('no regression', () => {
  const against = (candidate, baseline, rule = noRegression(0.05)) =>
    ruling(rule, [runOf(candidate)], { baselineRuns: [runOf(baseline)] });

  test('is decided on the paired difference', () => {
    expect(against(results(50, 50), results(50, 50)).verdict).toBe('pass');
    expect(against(results(70, 30), results(90, 10))).toMatchObject({
      verdict: 'fail',
      result: { estimate: expect.closeTo(-0.2) },
    });
    expect(against(results(20), results(20))).toMatchObject({
      verdict: 'inconclusive',
      remedy: { params: { count: 52 } },
    });
  });

  test('reads only the cases that both have', () => {
    expect(against([1, 0], [1], noRegression(0, { basis: 'observed' }))).toMatchObject({
      verdict: 'pass',
      result: { n: 1 },
    });
  });

  test('a wide margin and a large gain on very few cases still get a remedy', () => {
    expect(against([1], [0], noRegression(0.5)).remedy.code).toBe('gates.remedy.more-shared-cases');
  });

  test('a baseline by another judge is inconclusive until it has been run again with this one', () => {
    const [candidate, old] = [runOf(results(100), { judge: 'second' }), runOf(results(0, 100))];
    const rule = noRegression(0.05);
    expect(ruling(rule, [candidate], { baselineRuns: [old] }).reason.code).toBe('gates.reason.other-judge');
    expect(ruling(rule, [candidate], { baselineRuns: [old, runOf(results(100), { judge: 'second' })] })).toMatchObject({
      verdict: 'pass',
      result: { estimate: 0 },
    });
  });

  test("a stopped run of the baseline does not make up for one of the candidate's", () => {
    const side = () => [runOf([1, 1]), runOf([0, 'error'], { stopped: true })];
    expect(ruling(noRegression(0, { basis: 'observed' }), side(), { baselineRuns: side() }).verdict).toBe(
      'inconclusive',
    );
  });

  test("cancelling the baseline's good runs does not lower the bar", () => {
    const baselineRuns = [runOf([0, 1]), runOf([1, 1], { stopped: true })];
    expect(ruling(noRegression(0, { basis: 'observed' }), [runOf([0, 1])], { baselineRuns }).verdict).toBe(
      'inconclusive',
    );
  });
});

test.each([
  ['no-run', observed(0.5), [], { cases: plainCases(1) }],
  ['no-run', observed(0.5), [runOf([1], { current: false })], {}],
  ['no-run', observed(0.5), [runOf([1], { stopped: true })], {}],
  ['unknown-test-set', observed(0.5), [], { cases: [] }],
  ['unknown-metric', threshold(0.5, { metric: 'constructor' }), [runOf([1])], {}],
  ['nothing-scored', noRegression(0.99, { basis: 'observed' }), [runOf(['error'])], { baselineRuns: [runOf([0])] }],
  ['no-shared-cases', noRegression(0.5), [runOf([1])], { baselineRuns: [] }],
])('%s is inconclusive', (code, rule, runs, options) => {
  expect(ruling(rule, runs, options)).toMatchObject({
    verdict: 'inconclusive',
    reason: { code: `gates.reason.${code}` },
    remedy: {},
  });
});

describe('the verdict', () => {
  const [passing, failing, unsettled] = [observed(0.5), observed(1), threshold(0.7)];
  const advisory = (rule) => ({ ...rule, advisory: true });

  test.each([
    ['every blocking rule passes', [passing, advisory(failing)], 'pass'],
    ['one fails', [passing, unsettled, failing], 'fail'],
    ['one is inconclusive', [passing, unsettled], 'inconclusive'],
    ['there is no rule', [], 'inconclusive'],
    ['only an advisory rule passes', [advisory(passing)], 'inconclusive'],
    ['the only rule does not apply', [noRegression(0.05)], 'inconclusive'],
  ])('where %s', (_, rules, verdict) => {
    expect(decisionOn(rules, [runOf(results(3, 1))]).verdict).toBe(verdict);
  });

  test('on a first version says that its no-regression rules do not apply', () => {
    expect(decisionOn([passing, noRegression(0.05)], [runOf(times(2, () => 1))])).toMatchObject({
      verdict: 'pass',
      reason: { code: 'gates.decision.pass-first-version' },
      rules: [{ verdict: 'pass' }, { verdict: 'not-applicable' }],
    });
  });
});
