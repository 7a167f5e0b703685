import type { Cost } from '#contracts';

/** The first of the cheapest. None where one of several has a cost that cannot be set against the others'. */
export function cheapestOf<Side extends { cost: Cost | null }>(sides: Side[]): Side | undefined {
  const currency = sides[0]?.cost?.currency;
  const isComparable = sides.every(({ cost }) => cost && !cost.partial && cost.currency === currency);
  if (sides.length > 1 && !isComparable) return undefined;
  return sides.toSorted((a, b) => (a.cost?.amount ?? 0) - (b.cost?.amount ?? 0))[0];
}

/** One attempt's cost is too small a number to read. */
export function perThousand(cost: Cost): Cost {
  return { ...cost, amount: cost.amount * 1000 };
}
