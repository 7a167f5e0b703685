import { drawsOf, type Groups } from '../groups.ts';
import { listsBy } from '../lists-by.ts';
import { type CaseValue, type CaseValues, difference, meanOf, NEVER_RUN } from './case-values.ts';
import type { GateCase } from './evidence.ts';

/** A variant's value beside that of its originals. */
export interface Pair {
  position: number;
  originals: number[];
  own: CaseValue;
  original: CaseValue;
}

/**
 * The pairs of each kind among these cases, with the kinds in the order of their names. An original that is not among
 * them counts as a missing result. A kind is listed also where the metric applies to none of its pairs.
 */
export function pairsByKind(scope: number[], cases: GateCase[], values: CaseValues): Map<string, Pair[]> {
  const valueAt = (position: number): CaseValue | null | undefined =>
    values.has(position) ? values.get(position) : NEVER_RUN;
  const inScope = new Set(scope);
  const pairAt = (position: number): Pair | [] => {
    const { originals = [] } = cases[position]?.variant ?? {};
    const own = valueAt(position);
    const covered = originals.filter((each) => inScope.has(each));
    const theirs = covered.length > 0 ? covered.flatMap((each) => valueAt(each) ?? []) : [NEVER_RUN];
    return own && theirs.length > 0 ? { position, originals, own, original: meanOf(theirs) } : [];
  };
  const kinds = [...variantsByKind(scope, cases)];
  return new Map(kinds.map(([kind, positions]) => [kind, positions.flatMap(pairAt)]));
}

export function variantsByKind(scope: number[], cases: GateCase[]): Map<string, number[]> {
  const variants = scope.filter((position) => cases[position]?.variant);
  const kinds = listsBy(variants, (position) => cases[position]?.variant?.kind ?? '');
  return new Map([...kinds].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** One value for each independent draw among the pairs. */
export function sampleOfPairs(pairs: Pair[], groups: Groups, valueOf = differenceIn): CaseValue[] {
  return drawsOf(pairs, groups, ({ position }) => position).map((draw) => meanOf(draw.map(valueOf)));
}

export function differenceIn({ own, original }: Pair): CaseValue {
  return difference(own, original);
}
