import { mean } from 'simple-statistics';
import type { Counterparts } from '../comparison/index.ts';
import type { Groups } from '../groups.ts';
import type { GateCase } from './evidence.ts';
import { countedChains } from './history.ts';
import { isPastBar } from './measure.ts';
import type { Measurer } from './measurer.ts';
import { scopeOf } from './scope.ts';

/** An earlier version of the test set. `counterpartOf` finds one of its cases in the current version. */
export interface EarlierCases {
  cases: GateCase[];
  groups: Groups;
  counterpartOf: Counterparts;
}

/** The positions of the earlier cases that the rule covered, and that have since been changed or left its scope. */
export function lostCases({ rule, scope, evidence }: Measurer, { cases, counterpartOf }: EarlierCases): number[] {
  const inScope = new Set(scope);
  return scopeOf(rule, cases).filter((position) => {
    const counterpart = counterpartOf(position);
    if (!counterpart?.sameDigest || !inScope.has(counterpart.position)) return true;
    return (
      rule.kind === 'parity' && cases[position]?.variant?.kind !== evidence.cases[counterpart.position]?.variant?.kind
    );
  });
}

/** The current positions of the earlier cases that the rule covered. */
export function keptCases({ rule }: Measurer, { cases, counterpartOf }: EarlierCases): number[] {
  return today(scopeOf(rule, cases), counterpartOf);
}

/**
 * Whether the spec is under the bar on the earlier cases alone. If so, a pass on the current cases comes from the
 * change to the test set, and not from the spec.
 */
export function isUnderBarOn(measurer: Measurer, earlier: EarlierCases): boolean {
  const { rule, history } = measurer;
  const scope = keptCases(measurer, earlier);
  const groups = earlier.groups.map((group) => today(group, earlier.counterpartOf));
  return [measurer.newest, countedChains(history)]
    .flatMap((chains) => measurer.measureEach(chains, scope, groups))
    .some(({ sample }) => sample.length > 0 && isPastBar(rule, mean(sample.map(({ worst }) => worst))));
}

function today(positions: number[], counterpartOf: Counterparts): number[] {
  return positions.flatMap((each) => counterpartOf(each)?.position ?? []);
}
