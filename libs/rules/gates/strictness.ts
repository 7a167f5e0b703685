import type { Rule } from '#contracts';
import { barOf, bounds, isUnder, lowestOf } from './measure.ts';

/**
 * Whether every result that meets the rule meets the other too. Where one asks for confidence and the other has the
 * higher bar, that depends on how many independent cases there are.
 */
export function isAsStrict(rule: Rule, other: Rule, countCases: () => number): boolean {
  const [bar, otherBar] = [barOf(rule), barOf(other)];
  if (rule.basis === other.basis) return bar >= otherBar;
  // Each kind of variant has its own number of cases, so only what holds for any number counts.
  if (rule.kind === 'parity') return rule.basis === 'interval' && bar >= otherBar;
  if (rule.basis === 'observed') return !isUnder(otherBar, bounds(other, leastCertain(rule, countCases())).lower);
  return bar >= otherBar || isUnder(bar, bounds(rule, mostCertain(other, countCases())).lower);
}

/** Values with the bar as their mean, as far apart as they can be. */
function leastCertain(rule: Rule, length: number): number[] {
  const lowest = lowestOf(rule);
  const atBest = (length * (barOf(rule) - lowest)) / (1 - lowest);
  return Array.from({ length }, (_, index) => lowest + (1 - lowest) * Math.min(Math.max(atBest - index, 0), 1));
}

function mostCertain(rule: Rule, length: number): number[] {
  return Array.from({ length }, () => barOf(rule));
}
