import type { FoundTexts } from '#contracts';
import type { InTenant, Transaction } from '#database';
import { listsBy } from '#rules';
import { type Caller, may } from '../access/index.ts';
import { audit, auditLiveRead } from '../audit/index.ts';
import { eraseLiveAnswers } from '../watching/index.ts';

type Listed = FoundTexts['liveAnswers']['items'][number];

export interface FoundLiveAnswer extends Listed {
  seq: number;
  isLocked: boolean;
}

export function shownTo(caller: Caller, found: FoundLiveAnswer[]): FoundLiveAnswer[] {
  return found.filter(({ isLocked }) => !isLocked || may(caller, 'view-holdout'));
}

export async function listedLive(inTenant: InTenant, caller: Caller, found: FoundLiveAnswer[]): Promise<Listed[]> {
  for (const service of new Set(found.map((each) => each.service)))
    await inTenant((transaction) => auditLiveRead(transaction, caller, { service }));
  return found.map(({ service, key, excerpt }) => ({ service, key, excerpt }));
}

export async function eraseLive(
  transaction: Transaction,
  caller: Caller,
  found: FoundLiveAnswer[],
  reason: string,
): Promise<void> {
  transaction.erasesTexts = true;
  const byService = [...listsBy(found, ({ service }) => service)].sort(([a], [b]) => a.localeCompare(b));
  for (const [service, own] of byService)
    await eraseLiveAnswers(
      transaction,
      service,
      own.map(({ seq }) => seq),
    );
  for (const [service, { length: count }] of byService)
    await audit(transaction, caller, {
      action: 'live-answers-erased',
      subject: { service },
      reason,
      details: { count },
    });
}
