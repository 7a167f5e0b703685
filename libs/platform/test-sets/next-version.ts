import { createHash } from 'node:crypto';
import { pacer } from '#formats';
import { type Change, kindOf, losesCase, type Revision } from './changes.ts';
import type { LatestCases } from './latest-cases.ts';

// What a revision makes of the latest version.

export async function newWordings(changes: Change[]): Promise<Set<Change>> {
  const pace = pacer();
  const wordings = new Set<Change>();
  for (const change of changes) {
    await pace();
    if (change.after && kindOf(change) !== 'unchanged') wordings.add(change);
  }
  return wordings;
}

/** Of what a version would hold, before its new wordings have numbers. Those are 0 in `planned`. */
export async function digestOfPlan(latest: LatestCases, planned: number[], wordings: Set<Change>): Promise<string> {
  const pace = pacer();
  const hash = createHash('sha256').update(latest.digestOf(planned.join()));
  for (const { after } of wordings) {
    await pace();
    hash.update(JSON.stringify(after));
  }
  return hash.digest('hex');
}

export async function losesCases(latest: LatestCases, changes: Change[]): Promise<boolean> {
  const pace = pacer();
  for (const change of changes) {
    await pace();
    if (losesCase(change)) return true;
  }
  return latest.erased.some(({ number }) => latest.holds(number));
}

/** Erased cases are left out. */
export function listAfter(
  latest: LatestCases,
  { changes, isWhole }: Revision,
  numberOf: (change: Change) => number | undefined,
): number[] {
  const numbersOf = (some: Change[]): number[] => some.flatMap((change) => (change.after && numberOf(change)) ?? []);
  if (isWhole) return numbersOf(changes);
  const replaced = new Map<number, number[]>(latest.erased.map(({ number }) => [number, []]));
  for (const change of changes) if (change.before) replaced.set(change.before.number, numbersOf([change]));
  return [
    ...latest.list.flatMap((number) => replaced.get(number) ?? number),
    ...numbersOf(changes.filter(({ before }) => !before)),
  ];
}

export function holdoutAfter(latest: LatestCases, changes: Change[]): number {
  const erased = latest.erased.filter(({ number, split }) => split === 'holdout' && latest.holds(number));
  return changes.reduce(
    (count, { before, after }) =>
      count - Number(before?.testCase.split === 'holdout') + Number(after?.split === 'holdout'),
    (latest.version?.holdoutCases ?? 0) - erased.length,
  );
}
