import type { CalibratedJudge, GateVerdict, Rule, RuleVerdict } from '#contracts';
import { decide } from '../gates/decide.ts';
import type { Evidence } from '../gates/evidence.ts';
import { differenceOver, isNowhereWorse } from './figures.ts';

/** For a test set whose gate does not say how far its pass rate may fall. */
const USUAL_MARGIN = 0.05;

/** With this many cases, a model that is worse on one case in ten shows no change less than 5% of the time. */
const FEWEST_UNCHANGED = 30;

export type RegressionVerdict = GateVerdict | 'unchanged';

/**
 * Whether a candidate keeps up with the baseline, by the tenant's own blocking rules. A threshold or parity counts
 * against it only where it does worse there than the baseline. It is `unchanged` where no case got worse, and all that is lacking
 * is enough cases for the interval to fit a margin.
 */
export function regressionVerdict(
  gateRules: Rule[],
  testSets: Map<string, Evidence>,
  judges: CalibratedJudge[],
): RegressionVerdict {
  const blocking = gateRules.filter(({ advisory }) => !advisory);
  const usual = [...testSets.keys()]
    .filter((testSet) => !blocking.some((rule) => covers(rule, testSet)))
    .map(usualRule);
  const verdictOf = (rule: Rule, evidence: Evidence): RuleVerdict =>
    decide({ rules: [rule], environment: '' }, 'exists', () => evidence, judges).rules[0]?.verdict ?? 'inconclusive';

  const verdicts = [...blocking, ...usual].map((rule) => {
    const evidence = testSets.get(rule.testSet);
    if (!evidence) return 'inconclusive';
    const verdict = verdictOf(rule, evidence);
    if (rule.kind === 'no-regression') {
      const lacksOnlyCases =
        verdict === 'inconclusive' && verdictOf({ ...rule, basis: 'observed' }, evidence) === 'pass';
      return lacksOnlyCases && isNowhereWorse(rule, evidence) ? 'unchanged' : verdict;
    }
    const before = verdictOf(rule, { ...evidence, runs: evidence.baselineRuns });
    return before === 'fail' || before === verdict ? 'pass' : verdict;
  });
  if (verdicts.includes('fail')) return 'fail';
  if (testSets.size === 0 || verdicts.includes('inconclusive')) return 'inconclusive';
  if (verdicts.every((verdict) => verdict === 'pass')) return 'pass';
  const hasEnough = (differenceOver([...testSets.values()])?.n ?? 0) >= FEWEST_UNCHANGED;
  const isUnchanged = [...testSets].every(([testSet, evidence]) => isNowhereWorse(usualRule(testSet), evidence));
  return hasEnough && isUnchanged ? 'unchanged' : 'inconclusive';
}

function covers(rule: Rule, testSet: string): boolean {
  const isWhole = !rule.split && !rule.tag && !rule.language;
  return rule.kind === 'no-regression' && rule.testSet === testSet && rule.metric === 'pass' && isWhole;
}

function usualRule(testSet: string): Rule {
  return { kind: 'no-regression', testSet, metric: 'pass', margin: USUAL_MARGIN, basis: 'interval', advisory: false };
}
