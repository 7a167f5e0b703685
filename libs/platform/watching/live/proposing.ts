import type { LiveSettings } from '#contracts';
import type { Transaction } from '#database';
import { addProposals, waitingFromLive } from '../../proposals/index.ts';
import { proposalsGoTo } from '../queries.ts';
import type { LiveRow } from './stored-answers.ts';

/** A busy service can fail thousands of answers a day. Citizens' thumbs-down are rarer, and must not drown among them. */
const MOST_WAITING = { failed: 200, unhelpful: 2000 };

/** Puts the questions before staff, who write what was expected. Each points at its answer, and holds no copy. */
export async function propose(
  transaction: Transaction,
  service: string,
  live: LiveSettings,
  why: keyof typeof MOST_WAITING,
  answers: Pick<LiveRow, 'key' | 'exchange' | 'simulated' | 'isLocked'>[],
): Promise<void> {
  if (answers.length === 0) return;
  const testSet = proposalsGoTo(service, live);
  const room = MOST_WAITING[why] - (await waitingFromLive(transaction, testSet));
  if (room <= 0) return;
  await addProposals(
    transaction,
    testSet,
    answers.slice(0, room).map(({ key, exchange: { input, language }, simulated, isLocked }) => ({
      case: {
        id: `live-${key.slice(0, 8)}`,
        split: isLocked ? 'holdout' : 'open',
        tags: [],
        language,
        steps: [{ input, expected: {} }],
      },
      origin: { kind: 'live', ...(simulated && { simulated }) },
      liveAnswer: { service, key },
      needsEdit: true,
    })),
  );
}
