import canonicalize from 'canonicalize';
import type { Case } from '#contracts';
import { pacer } from '#formats';
import type { Message } from '#i18n';
import { groupKey, type Kinship, listsBy, originalsAmong } from '#rules';
import { type Change, kindOf, type Revision } from './changes.ts';
import type { LatestCases } from './latest-cases.ts';
import { hasHadVariants } from './variants.ts';

type Side = (change: Change) => Case | undefined;

const BEFORE: Side = ({ before }) => before?.testCase;
const AFTER: Side = ({ after }) => after;

/** Worked out once for each case, and at a pace, since a file may hold very many. */
const KINSHIPS = new WeakMap<Case, Kinship>();

/** Adds what it takes for each variant to keep its original's group, expectations and split. */
export async function withFamiliesKept(
  latest: LatestCases,
  revision: Revision,
): Promise<Revision & { warnings: Message[] }> {
  const { changes: asked, isWhole } = revision;
  const hasVariants =
    asked.some(({ after }) => after?.variant) ||
    (!isWhole && (await latest.inTenant((transaction) => hasHadVariants(transaction, latest.testSet))));
  if (!hasVariants) return { ...revision, warnings: [] };

  const relatives = isWhole ? [] : await relativesOf(latest, asked);
  const all = [...asked, ...relatives];
  const pace = pacer();
  for (const { after } of all) {
    await pace();
    kinshipOf(after);
  }
  if (relatives.length > 0) follow(all, new Set(relatives));
  join(all);
  const families = familiesIn(all, AFTER);
  shareSplit(families);
  return {
    ...revision,
    changes: [...asked, ...relatives.filter((change) => kindOf(change) !== 'unchanged')],
    warnings: warningsAbout(families),
  };
}

/** The other cases of the groups that are touched, each as a change that does nothing yet. */
async function relativesOf(latest: LatestCases, changes: Change[]): Promise<Change[]> {
  const names = [
    ...new Set(changes.flatMap((change) => [BEFORE(change)?.group ?? [], AFTER(change)?.group ?? []].flat())),
  ];
  const stored = [...(await latest.inGroups(names)), ...(await latest.named(names))];
  const others = new Map(stored.map((before) => [before.identity, before]));
  for (const { identity } of changes) others.delete(identity);
  return [...others].map(([identity, before]) => ({ identity, before, after: before.testCase }));
}

/** A variant that nobody has touched goes with its original. What it expects follows, unless that was its own. */
function follow(changes: Change[], untouched: Set<Change>): void {
  for (const [change, originals] of familiesIn(changes, BEFORE)) {
    const own = change.after;
    if (!own || !untouched.has(change) || originals.length === 0) continue;
    const kept = originals.find((original) => untouched.has(original)) ?? originals.find(AFTER);
    const [was, now] = [kept && BEFORE(kept), kept?.after];
    if (!was || !now) change.after = undefined;
    else if (!now.variant) change.after = followed(own, was, now);
  }
}

export function followed(variant: Case, was: Case, now: Case): Case {
  const moved = <Value>(valueOf: (testCase: Case) => Value): Value =>
    valueOf(isSame(valueOf(variant), valueOf(was)) && !isSame(valueOf(was), valueOf(now)) ? now : variant);
  return {
    ...variant,
    group: now.group === was.group ? variant.group : (now.group ?? now.id),
    type: moved(({ type }) => type),
    tags: moved(({ tags }) => tags),
    setup: moved(({ setup }) => setup),
    context: moved(({ context }) => context),
    steps: variant.steps.map((step, index) => ({
      ...step,
      expected: moved(({ steps }) => steps[index]?.expected) ?? step.expected,
    })),
  };
}

/** A variant names a case that has no group by its id, and that case then gets it as its group. */
function join(changes: Change[]): void {
  const lacking = [...familiesIn(changes, AFTER)].filter(([, originals]) => originals.length === 0);
  const groups = listsBy(lacking, ([{ after }]) => after?.group);
  for (const change of changes) {
    const { after } = change;
    if (!after || after.group !== undefined || !groups.has(after.id)) continue;
    const { steps, ...rest } = after;
    change.joinsVariants = kindOf(change) === 'unchanged';
    change.after = { ...rest, group: after.id, steps };
    // A file that is uploaded again still leaves the group out.
    if (isSame(change.after, BEFORE(change))) change.after = BEFORE(change);
  }
}

/** Either would give the other away, so one lock locks them all. They open when their original is asked to. */
function shareSplit(families: Map<Change, Change[]>): void {
  const isLocked = ({ after }: Change): boolean => after?.split === 'holdout';
  const move = (change: Change, split: Case['split']): void => {
    if (change.after && change.after.split !== split)
      Object.assign(change, { after: { ...change.after, split }, opens: split === 'open', joinsVariants: false });
  };
  for (const [variant, originals] of families)
    if ([variant, ...originals].some(isLocked))
      for (const original of originals) if (!original.opens) move(original, 'holdout');
  for (const [variant, originals] of families)
    if (originals.length > 0) move(variant, originals.some(isLocked) ? 'holdout' : 'open');
}

function warningsAbout(families: Map<Change, Change[]>): Message[] {
  const counts = { 'no-original': 0, 'own-expectations': 0 };
  for (const [{ after, row }, [original]] of families) {
    // Of a locked case, they would confirm a guess at what it expects.
    if (!row || after?.split !== 'open') continue;
    if (!original?.after) counts['no-original']++;
    else if (kinshipOf(original.after).expected !== kinshipOf(after).expected) counts['own-expectations']++;
  }
  return (['no-original', 'own-expectations'] as const).flatMap((name): Message[] =>
    counts[name] > 0 ? [{ code: `variants.warning.${name}`, params: { count: counts[name] } }] : [],
  );
}

function familiesIn(changes: Change[], side: Side): Map<Change, Change[]> {
  return originalsAmong(changes, (change) => kinshipOf(side(change)));
}

function kinshipOf(testCase?: Case): Kinship {
  if (!testCase?.group) return {};
  const { group, variant, steps } = testCase;
  const kinship = KINSHIPS.get(testCase) ?? {
    group: groupKey(group),
    variant,
    expected: canonicalize(steps.map(({ expected }) => expected)),
  };
  KINSHIPS.set(testCase, kinship);
  return kinship;
}

function isSame(one: unknown, other: unknown): boolean {
  return canonicalize(one) === canonicalize(other);
}
