import type { CalibratedJudge, GateVerdict, Rule, RuleVerdict } from '#contracts';
import { decide } from '../gates/decide.ts';
import type { Evidence } from '../gates/evidence.ts';

/** For a test set whose gate does not say how far its pass rate may fall. */
const USUAL_MARGIN = 0.05;

/**
 * Whether a candidate keeps up with the baseline, by the tenant's own blocking rules. A threshold counts against it
 * only where it does worse there than the baseline.
 */
export function regressionVerdict(
  gateRules: Rule[],
  testSets: Map<string, Evidence>,
  judges: CalibratedJudge[],
): GateVerdict {
  const blocking = gateRules.filter(({ advisory }) => !advisory);
  const usual = [...testSets.keys()]
    .filter((testSet) => !blocking.some((rule) => covers(rule, testSet)))
    .map(usualRule);
  const verdictOf = (rule: Rule, evidence: Evidence): RuleVerdict =>
    decide({ rules: [rule], environment: '' }, 'exists', () => evidence, judges).verdict;

  const verdicts = [...blocking, ...usual].map((rule) => {
    const evidence = testSets.get(rule.testSet);
    if (!evidence) return 'inconclusive';
    const verdict = verdictOf(rule, evidence);
    if (rule.kind === 'no-regression') return verdict;
    const before = verdictOf(rule, { ...evidence, runs: evidence.baselineRuns });
    return before === 'fail' || before === verdict ? 'pass' : verdict;
  });
  if (verdicts.includes('fail')) return 'fail';
  return testSets.size > 0 && verdicts.every((verdict) => verdict === 'pass') ? 'pass' : 'inconclusive';
}

function covers(rule: Rule, testSet: string): boolean {
  const isWhole = !rule.split && !rule.tag && !rule.language;
  return rule.kind === 'no-regression' && rule.testSet === testSet && rule.metric === 'pass' && isWhole;
}

function usualRule(testSet: string): Rule {
  return { kind: 'no-regression', testSet, metric: 'pass', margin: USUAL_MARGIN, basis: 'interval', advisory: false };
}
