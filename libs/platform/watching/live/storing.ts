import { type Case, EtterprovError } from '#contracts';
import { fromJsonList, jsonList, type Transaction } from '#database';
import { areLocked } from '../../test-sets/index.ts';
import { lockWatch } from '../queries.ts';
import { overloaded } from './overload.ts';
import { propose } from './proposing.ts';
import type { LiveRow } from './stored-answers.ts';

/** `asked` is not masked, and is never stored. */
export type Kept = Omit<LiveRow, 'seq'> & { asked: Case };

/** Gives the series that must be started to score them, if it is at rest. */
export async function store(
  transaction: Transaction,
  service: string,
  kept: Kept[],
  mostWaiting: number,
): Promise<string | undefined> {
  const { id, isScoring, settings } = await lockWatch(transaction, service);
  if (!settings.live) throw new EtterprovError('no-watch', { service });
  await markLocked(transaction, kept);
  const column = (name: keyof Kept): unknown[] => kept.map((answer) => answer[name]);
  // Only feedback changes an answer that is known, and nothing brings back one that was erased.
  const changed = await transaction.rows<Pick<Kept, 'key' | 'outcome' | 'helpful' | 'simulated'> & { isNew: boolean }>(
    `INSERT INTO live_answers AS old (service, key, at, outcome, helpful, simulated, is_locked, exchange, comment, scoring)
       SELECT $1, * FROM unnest($2::uuid[], $3::timestamptz[], $4::text[], $5::boolean[], $6::boolean[], $7::boolean[],
         ${fromJsonList('$8')}, ${fromJsonList('$9')}, ${fromJsonList('$10')})
       ON CONFLICT (key) DO UPDATE SET helpful = excluded.helpful,
         comment = coalesce(excluded.comment, CASE WHEN excluded.helpful = old.helpful THEN old.comment END)
       WHERE excluded.helpful IS NOT NULL AND old.exchange IS NOT NULL
         AND (excluded.helpful IS DISTINCT FROM old.helpful OR excluded.comment::text <> coalesce(old.comment::text, ''))
       RETURNING key, outcome, helpful, simulated, xmax = 0 AS "isNew"`,
    [
      service,
      ...(['key', 'at', 'outcome', 'helpful', 'simulated', 'isLocked'] as const).map(column),
      ...(['exchange', 'comment', 'scoring'] as const).map((name) => jsonList(column(name))),
    ],
  );
  const hasNewWork = changed.some(({ isNew, outcome }) => isNew && outcome === 'waiting');
  if (hasNewWork && (await hasWaiting(transaction, service, mostWaiting + changed.length))) throw overloaded('behind');

  const unhelpful = new Set(changed.flatMap(({ key, helpful }) => (helpful === false ? key : [])));
  await propose(
    transaction,
    service,
    settings.live,
    'unhelpful',
    kept.filter(({ key }) => unhelpful.has(key)),
  );
  if (!hasNewWork) return undefined;
  await transaction.rows('UPDATE watches SET is_scoring = true, heard_at = now() WHERE service = $1', [service]);
  return isScoring ? undefined : id;
}

function hasWaiting(transaction: Transaction, service: string, count: number): Promise<boolean> {
  return transaction.has(`SELECT FROM live_answers WHERE service = $1 AND outcome = 'waiting' OFFSET $2 LIMIT 1`, [
    service,
    count - 1,
  ]);
}

/** A service may report the calls that our own runs make to it, and so send the holdout's questions back. */
async function markLocked(transaction: Transaction, kept: Kept[]): Promise<void> {
  const locked = await areLocked(
    transaction,
    kept.map(({ asked }) => asked),
  );
  for (const [index, answer] of kept.entries()) answer.isLocked ||= locked[index] === true;
}
