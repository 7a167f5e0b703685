import type { FoundTexts } from '#contracts';
import type { InTenant, Transaction } from '#database';
import { listsBy } from '#rules';
import type { Caller } from '../access/index.ts';
import { audit, auditHoldoutRead, auditLiveRead } from '../audit/index.ts';
import { erasePassages } from '../documents/index.ts';
import { eraseReplies } from '../http/index.ts';
import { eraseProposals } from '../proposals/index.ts';

type Listed = FoundTexts['material']['items'][number];

/** Something that cases are made from, and that holds a wanted text. */
export interface FoundMaterial extends Listed {
  key: number;
  isOpen: boolean;
  /** A proposal that was made from a live answer. */
  isLive: boolean;
}

export async function listedMaterial(inTenant: InTenant, caller: Caller, found: FoundMaterial[]): Promise<Listed[]> {
  for (const testSet of new Set(found.flatMap((each) => (each.isOpen ? [] : each.testSet))))
    await inTenant((transaction) => auditHoldoutRead(transaction, caller, { testSet }));
  for (const testSet of new Set(found.flatMap((each) => (each.isLive ? each.testSet : []))))
    await inTenant((transaction) => auditLiveRead(transaction, caller, { testSet }));
  return found.map(({ kind, testSet, excerpt }) => ({ kind, testSet, excerpt }));
}

export async function eraseMaterial(
  transaction: Transaction,
  caller: Caller,
  found: FoundMaterial[],
  reason: string,
): Promise<void> {
  const keysOf = (kind: Listed['kind']): number[] => found.flatMap((each) => (each.kind === kind ? each.key : []));
  transaction.erasesTexts = true;
  // Also where nothing was found, since a stored reply may hold a proposal that has been rejected since.
  await eraseReplies(transaction);
  await erasePassages(transaction, keysOf('passage'));
  await eraseProposals(transaction, keysOf('proposal'));
  for (const [testSet, { length: count }] of listsBy(found, (each) => each.testSet))
    await audit(transaction, caller, { action: 'material-erased', subject: { testSet }, reason, details: { count } });
}
