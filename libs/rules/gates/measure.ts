import { variance } from 'simple-statistics';
import type { GateVerdict, Metric, Rule } from '#contracts';
import type { Message } from '#i18n';
import { casesForNoRegression, casesForThreshold, meanInterval } from '../statistics/index.ts';
import type { CaseValue } from './case-values.ts';

/** So that 23 of 25 meets 0.92, whichever way the sum was rounded. */
const ROUNDING = 1e-12;

/** More than this is no remedy. */
const MOST_CASES = 200_000;

export interface Measurement {
  verdict: GateVerdict;
  result: Metric;
  /** What the verdict stands on: a missing result takes its worst value for a pass, and its best for a fail. */
  lower: number;
  upper: number;
}

export function barOf(rule: Rule): number {
  return rule.kind === 'threshold' ? rule.min : -rule.margin;
}

export function measure(rule: Rule, values: CaseValue[]): Measurement {
  const observed = observedOf(values);
  const missing = values.reduce((sum, value) => sum + value.missing, 0);
  const lower = bounds(
    rule,
    values.map(({ worst }) => worst),
  ).lower;
  const upper = bounds(
    rule,
    values.map(({ best }) => best),
  ).upper;
  const bar = barOf(rule) - ROUNDING;
  return {
    verdict: lower >= bar ? 'pass' : upper < bar ? 'fail' : 'inconclusive',
    result: { ...meanInterval(observed, lowestOf(rule), 1), n: observed.length, missing },
    lower,
    upper,
  };
}

/** What would settle an inconclusive measurement. */
export function remedyFor(rule: Rule, values: CaseValue[], { estimate, missing }: Metric): Message {
  const couldPass =
    bounds(
      rule,
      values.map(({ best }) => best),
    ).lower >=
    barOf(rule) - ROUNDING;
  if (missing > 0 && (couldPass || rule.basis === 'observed'))
    return { code: 'gates.remedy.fill-in', params: { count: missing } };

  const level = estimate ?? 0;
  const { cases } =
    rule.kind === 'threshold'
      ? casesForThreshold(level, rule.min)
      : casesForNoRegression(variance(observedOf(values)), rule.margin, Math.min(level, 0.99 - rule.margin));
  if (cases !== null && cases <= MOST_CASES)
    return { code: 'gates.remedy.more-cases', params: { count: Math.max(1, cases - values.length) } };
  const asksCertainty = barOf(rule) === (rule.kind === 'threshold' ? 1 : 0) && level >= barOf(rule);
  return { code: asksCertainty ? 'gates.warning.certainty' : 'gates.remedy.improve' };
}

function bounds(rule: Rule, values: number[]): { lower: number; upper: number } {
  const { estimate, lower, upper } = meanInterval(values, lowestOf(rule), 1);
  return rule.basis === 'observed' && estimate !== null ? { lower: estimate, upper: estimate } : { lower, upper };
}

function lowestOf({ kind }: Rule): number {
  return kind === 'threshold' ? 0 : -1;
}

function observedOf(values: CaseValue[]): number[] {
  return values.map(({ observed }) => observed).filter((observed) => observed !== undefined);
}
