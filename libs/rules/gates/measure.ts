import type { GateVerdict, Metric, Rule } from '#contracts';
import { meanInterval } from '../statistics/index.ts';
import type { CaseValue } from './case-values.ts';

/** So that 23 of 25 meets 0.92, whichever way the sum was rounded. */
const ROUNDING = 1e-12;

export interface Measurement {
  verdict: GateVerdict;
  result: Metric;
  /** The bounds that decide the verdict. `lower` takes missing results at their worst, and `upper` at their best. */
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
  // Parity takes both sides, and something to measure.
  const holds = !isPastBar(rule, lower) && !isPastBar(rule, upper) && (rule.kind !== 'parity' || observed.length > 0);
  const fails = isUnder(barOf(rule), upper) || (rule.kind === 'parity' && isUnder(lower, rule.margin));
  return {
    verdict: holds ? 'pass' : fails ? 'fail' : 'inconclusive',
    result: { ...meanInterval(observed, lowestOf(rule), 1), n: observed.length, missing },
    lower,
    upper,
  };
}

/** Whether it would pass if every missing result came out at its best. */
export function couldPass(rule: Rule, values: CaseValue[]): boolean {
  const best = values.map((value) => value.best);
  return !isUnder(barOf(rule), bounds(rule, best).lower);
}

/** Whether a result breaks the rule. A variant that does better than its original is treated unequally too. */
export function isPastBar(rule: Rule, value: number): boolean {
  return isUnder(barOf(rule), rule.kind === 'parity' ? -Math.abs(value) : value);
}

export function isUnder(bar: number, value: number): boolean {
  return value < bar - ROUNDING;
}

export function bounds(rule: Rule, values: number[]): { lower: number; upper: number } {
  const { estimate, lower, upper } = meanInterval(values, lowestOf(rule), 1);
  return rule.basis === 'observed' && estimate !== null ? { lower: estimate, upper: estimate } : { lower, upper };
}

export function lowestOf({ kind }: Rule): number {
  return kind === 'threshold' ? 0 : -1;
}

export function observedOf(values: CaseValue[]): number[] {
  return values.map(({ observed }) => observed).filter((observed) => observed !== undefined);
}
