import { listsBy } from '../lists-by.ts';

/** What makes a case a variant. It has no originals if they are gone, and several if nothing tells them apart. */
export interface Variant {
  kind: string;
  originals: number[];
}

export type PlacedVariant = [position: number, kind: string, originals: number[]];

/** What a case is paired by. `expected` is equal for cases that expect the same. */
export interface Kinship {
  group?: string | null;
  variant?: string | null;
  expected?: string | null;
}

/**
 * From each variant to the cases of its group that are not variants. Where a group has several, such as the questions
 * on one passage, those that expect the same as the variant are its originals, and failing that, all of them.
 */
export function originalsAmong<Item>(items: Item[], kinshipOf: (item: Item) => Kinship): Map<Item, Item[]> {
  const cases = items.map((item) => ({ item, ...kinshipOf(item) }));
  const originals = cases.filter(({ group, variant }) => group && !variant);
  const exactly = ({ group, expected }: Kinship): string => `${group} ${expected}`;
  const [alike, inGroup] = [listsBy(originals, exactly), listsBy(originals, ({ group }) => group)];
  const itemsOf = (own: Kinship): Item[] =>
    (alike.get(exactly(own)) ?? inGroup.get(own.group) ?? []).map(({ item }) => item);
  return new Map(cases.filter(({ variant }) => variant).map((each) => [each.item, itemsOf(each)]));
}

export function withVariants<Kind extends object>(
  cases: Kind[],
  variants: PlacedVariant[],
): (Kind & { variant?: Variant })[] {
  const marked: (Kind & { variant?: Variant })[] = [...cases];
  for (const [position, kind, originals] of variants) {
    const own = cases[position];
    if (own) marked[position] = { ...own, variant: { kind, originals } };
  }
  return marked;
}
