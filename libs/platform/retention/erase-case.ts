import type { Transaction } from '#database';
import { GATES } from '../gates/index.ts';
import { eraseReplies } from '../http/index.ts';
import { eraseReasonsOfVersions } from '../optimiser/index.ts';
import { eraseProposalsAsking } from '../proposals/index.ts';
import { eraseTagMetrics, eraseTextsOfCases, refuseIfUnderWay } from '../runs/index.ts';
import { eraseCases, eraseTags, lockVersions } from '../test-sets/index.ts';
import { type Copy, placesIn } from './copies.ts';

const GATED_TAGS = `SELECT rule->>'tag' FROM ${GATES}, json_array_elements(gate->'rules') AS rule WHERE rule->>'testSet' = $1`;

/** Removes the texts of these cases and of their attempts. Their digests, splits and scores stay, so no verdict moves. */
export async function eraseCopies(transaction: Transaction, copies: Copy[]): Promise<void> {
  const places = placesIn(copies);
  const versionIds = [...new Set(places[0])];
  const numbers = copies.map(({ number }) => number);
  await lockVersions(transaction, versionIds);
  await refuseIfUnderWay(transaction, versionIds, []);

  transaction.erasesTexts = true;
  await eraseReplies(transaction);
  await eraseTextsOfCases(transaction, places);
  await eraseReasonsOfVersions(transaction, versionIds);
  await eraseProposalsAsking(
    transaction,
    copies.map(({ question }) => question),
  );
  // A tag that only erased cases have is one of their texts, unless a gate picks its cases by it.
  for (const { testSet, tags } of await eraseCases(transaction, numbers)) {
    const gated = await transaction.column<string | null>(GATED_TAGS, [testSet]);
    const own = tags.filter((tag) => !gated.includes(tag));
    if (own.length === 0) continue;
    await eraseTags(transaction, testSet, own);
    await eraseTagMetrics(transaction, testSet, own);
  }
}
