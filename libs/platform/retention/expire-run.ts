import type { ExpiryView } from '#contracts';
import type { Transaction } from '#database';
import type { Caller } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { eraseReplies } from '../http/index.ts';
import { eraseReasonsOfRuns } from '../optimiser/index.ts';
import {
  eraseAllTexts,
  eraseTextsAt,
  findRun,
  lockRelatedRuns,
  refuseIfUnderWay,
  type RelatedRuns,
  RUNS,
} from '../runs/index.ts';
import { holdTestSets } from '../test-sets/index.ts';

/** The runs of a line show and quote the same answers, so they lose their texts together, and once. A branch's can go alone. */
export async function expireRuns(
  transaction: Transaction,
  caller: Pick<Caller, 'actor'>,
  related: RelatedRuns,
  why: { reason?: string; details?: object },
): Promise<ExpiryView> {
  const { runs } = await beginErasing(transaction, related);
  const expired = await eraseAllTexts(transaction, related);
  for (const subject of expired) await audit(transaction, caller, { action: 'run-expired', subject, ...why });

  const statement = `SELECT max(texts_erased_at) FROM ${RUNS} WHERE id = ANY($1)`;
  const erasedAt = await transaction.value<Date>(statement, [runs]);
  return { runs, erasedAt: erasedAt.toISOString() };
}

/** Removes the texts of some cases' attempts from a run and those derived from it. The cases themselves stay. */
export async function eraseAnswers(
  transaction: Transaction,
  caller: Pick<Caller, 'actor'>,
  { originId, positions }: { originId: string; positions: number[] },
  reason: string,
): Promise<void> {
  const { service, testSet } = await beginErasing(transaction, { originId });
  await eraseTextsAt(transaction, originId, positions);
  const subject = { run: originId, service, testSet };
  await audit(transaction, caller, { action: 'answers-erased', subject, reason, details: { positions } });
}

/** Locks a run and those derived from it, and erases what may quote their texts. */
async function beginErasing(
  transaction: Transaction,
  related: RelatedRuns,
): Promise<{ runs: string[]; service: string; testSet: string }> {
  const { originId, branch } = related;
  const { service, testSet } = await findRun(transaction, originId);
  // Erasing a case takes the test set first too, so the two never hold rows that the other waits for.
  await holdTestSets(transaction, [testSet]);
  const runs = await lockRelatedRuns(transaction, related);
  await refuseIfUnderWay(transaction, [], [originId], branch);
  transaction.erasesTexts = true;
  await eraseReplies(transaction);
  await eraseReasonsOfRuns(transaction, runs);
  return { runs, service, testSet };
}
