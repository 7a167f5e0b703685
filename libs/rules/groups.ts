import { mean } from 'simple-statistics';
import type { Case } from '#contracts';
import { listsBy } from './lists-by.ts';
import { saidIn, sentBy } from './scoring/conversation.ts';

/** The cases that are not independent of each other, by position. A case that stands alone is in none. */
export type Groups = number[][];

/** Cases that share a key are in one group: they send the same, or name the same group. */
export function groupKeys(testCase: Case): string[] {
  const { group } = testCase;
  return group === undefined ? [sentKey(testCase)] : [sentKey(testCase), groupKey(group)];
}

export function groupKey(name: string): string {
  return `named ${comparable(name)}`;
}

/** A key that is equal for cases that send the same. */
export function sentKey(testCase: Case): string {
  return comparable(sentBy(testCase));
}

/** A key for what each step says, by itself. None is a key of any other kind. */
export function saidKeys({ steps }: Case): string[] {
  return steps.map((step) => `said ${comparable(saidIn(step))}`);
}

/** Without spacing, invisible characters and letter case, and with an object's fields in one order. */
function comparable(value: unknown): string {
  if (typeof value === 'string')
    return JSON.stringify(
      value
        .normalize('NFKC')
        .replace(/[\s\p{Default_Ignorable_Code_Point}]+/gu, '')
        .toLowerCase(),
    );
  if (typeof value !== 'object' || value === null) return String(value);
  const members = Object.entries(value).map(([name, member]) => `${comparable(name)}:${comparable(member)}`);
  return `{${members.sort().join()}}`;
}

/** Finds the groups of cases that come one at a time. Two groups with a case in common are one. */
export class Grouper {
  private readonly firstWithKey = new Map<string, number>();
  private readonly groupOf = new Map<number, number[]>();

  add(position: number, keys: string[]): void {
    for (const key of keys) {
      const first = this.firstWithKey.get(key);
      if (first === undefined) this.firstWithKey.set(key, position);
      else if (first !== position)
        this.join(this.groupOf.get(first) ?? [first], this.groupOf.get(position) ?? [position]);
    }
  }

  /** Each group is sorted, and the groups are ordered by their first positions. */
  groups(): Groups {
    const sorted = [...new Set(this.groupOf.values())].map((group) => group.toSorted((a, b) => a - b));
    return sorted.sort(([a = 0], [b = 0]) => a - b);
  }

  private join(one: number[], other: number[]): void {
    if (one === other) return;
    const [larger, smaller] = one.length < other.length ? [other, one] : [one, other];
    for (const position of smaller) larger.push(position);
    for (const position of [larger[0] ?? 0, ...smaller]) this.groupOf.set(position, larger);
  }
}

/** From a case's position to that of its group's first case. A case that stands alone is its own first. */
export function firstInGroup(groups: Groups): (position: number) => number {
  const firsts = new Map(groups.flatMap((group) => group.map((position) => [position, group[0]] as const)));
  return (position) => firsts.get(position) ?? position;
}

/** Splits items into independent draws: one list for each group, and one for each item outside a group. */
export function drawsOf<Item>(items: Item[], groups: Groups, positionOf: (item: Item) => number): Item[][] {
  if (groups.length === 0) return items.map((item) => [item]);
  const firstOf = firstInGroup(groups);
  return [...listsBy(items, (item) => firstOf(positionOf(item))).values()];
}

export function countDraws(positions: number[], groups: Groups): number {
  return new Set(positions.map(firstInGroup(groups))).size;
}

export function meanOfEach<Item>(draws: Item[][], valueOf: (item: Item) => number): number[] {
  return draws.map((items) => mean(items.map(valueOf)));
}
