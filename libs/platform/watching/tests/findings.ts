import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { type Drop, dropAmong } from '#rules';
import type { RunRow } from '../../runs/index.ts';
import { drawsAgainst } from './published-results.ts';

/** A run that lacks more of its results than this does not show that the service holds. */
const MOST_MISSING = 0.1;

/** What a round has found out about one test set so far. */
export interface Finding {
  testSet: string;
  baselines: RunRow[][];
  runs: RunRow[];
  /** Those that gave a result. */
  usable: RunRow[];
  drop: Drop;
  /** Why nothing can be said. */
  obstacles: Message[];
  needsRun: boolean;
}

/** `refusal` is why its last run could not start. A run that gives no result is tried once more, unless a person stopped it. */
export async function findingOf(
  transaction: Transaction,
  { testSet, baselines, runs }: Pick<Finding, 'testSet' | 'baselines' | 'runs'>,
  refusal?: Message[],
): Promise<Finding> {
  const usable = runs.filter((run) => !whyUnusable(run));
  const drop = dropAmong(await drawsAgainst(transaction, baselines, usable));
  const failures = runs.flatMap((run) => whyUnusable(run) ?? []);
  const isOpen = usable.length === 0 || drop.verdict === 'suspect';
  const isGivenUp = refusal !== undefined || failures.length > 1 || runs.at(-1)?.state === 'cancelled';
  const obstacles: Message[] =
    isOpen && isGivenUp
      ? [
          { code: `watch.obstacle.${usable.length > 0 ? 'unconfirmed' : 'no-result'}`, params: { testSet } },
          ...(refusal ?? failures.slice(-1)),
        ]
      : [];
  return { testSet, baselines, runs, usable, drop, obstacles, needsRun: isOpen && !isGivenUp };
}

function whyUnusable({ stop, progress: { counts } }: RunRow): Message | undefined {
  if (stop) return { code: `runs.stop.${stop.reason}`, params: stop.params };
  const { total } = counts;
  const missing = total - counts.passed - counts.failed;
  return missing > total * MOST_MISSING ? { code: 'watch.obstacle.missing', params: { missing, total } } : undefined;
}
