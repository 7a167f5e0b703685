import type { Case } from '#contracts';
import { listsBy } from '#rules';
import { followed } from './families.ts';
import type { LatestCases } from './latest-cases.ts';
import { storedCases, wordingsWith } from './stored-cases.ts';

/**
 * Cases that have waited to be saved. A variant among them follows what has since happened to its `original`, and is
 * left out if that has been removed.
 */
export async function withOriginalsOfToday(
  latest: LatestCases,
  waiting: { case: Case; original?: Case }[],
): Promise<Case[]> {
  const { inTenant, testSet } = latest;
  const questions = waiting.flatMap(({ original }) => (original ? latest.questionOf(original) : []));
  const askers = (await wordingsWith(inTenant, 'question', questions)).filter((each) => each.testSet === testSet);
  const wordings = await wordingsWith(
    inTenant,
    'identity',
    askers.map(({ identity }) => identity),
  );
  const held = await storedCases(
    inTenant,
    wordings.flatMap(({ number }) => (latest.holds(number) ? number : [])),
  );
  const today = new Map(
    held.filter(({ testCase }) => !testCase.variant).map(({ identity, testCase }) => [identity, testCase]),
  );
  const byQuestion = listsBy(askers, ({ question }) => question);

  return waiting.flatMap(({ case: variant, original }) => {
    if (!original) return variant;
    const candidates =
      byQuestion.get(latest.questionOf(original))?.flatMap(({ identity }) => today.get(identity) ?? []) ?? [];
    const now = candidates.find(({ id }) => id === original.id) ?? candidates[0];
    return now ? { ...followed(variant, original, now), group: now.group ?? now.id } : [];
  });
}
