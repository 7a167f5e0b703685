import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { type Drop, dropAmong, standingUnder, sum } from '#rules';
import type { RunRow } from '../../runs/index.ts';
import { drawsAgainst } from './published-results.ts';
import type { RoundPlan } from './schedule.ts';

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
  /** Present where they are under a bar of the gate. */
  bar?: number;
  /** Why nothing can be said. */
  obstacles: Message[];
  needsRun: boolean;
}

/** `refusal` is why its last run could not start. A run that gives no result is tried once more, unless a person stopped it. */
export async function findingOf(
  transaction: Transaction,
  { testSet, baselines, runs }: Pick<Finding, 'testSet' | 'baselines' | 'runs'>,
  bars: RoundPlan['bars'],
  refusal?: Message[],
): Promise<Finding> {
  const usable = runs.filter((run) => !whyUnusable(run));
  const paired = dropAmong(await drawsAgainst(transaction, baselines, usable));
  const { drop, bar } = worstOf(
    paired,
    usable,
    bars.filter((each) => each.testSet === testSet),
  );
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
  return { testSet, baselines, runs, usable, drop, bar, obstacles, needsRun: isOpen && !isGivenUp };
}

/** Pairing cannot see that one case of a strict set now always fails, or a fall among cases that were edited meanwhile. */
function worstOf(paired: Drop, usable: RunRow[], bars: RoundPlan['bars']): Pick<Finding, 'drop' | 'bar'> {
  const rates = usable.flatMap(({ results }) => results?.metrics.pass ?? []);
  const now = sum(rates.map(({ estimate }) => estimate ?? 0)) / (rates.length || 1);
  const [highest] = bars.toSorted((a, b) => b.min - a.min);
  const verdict = highest ? standingUnder(highest.min, rates) : 'holds';
  if (highest && verdict !== 'holds' && paired.verdict !== 'fell')
    return { drop: { verdict, was: highest.was, now, n: rates[0]?.n ?? 0 }, bar: highest.min };
  return { drop: paired.n > 0 ? paired : { ...paired, now } };
}

function whyUnusable({ stop, progress: { counts } }: RunRow): Message | undefined {
  if (stop) return { code: `runs.stop.${stop.reason}`, params: stop.params };
  const { total } = counts;
  const missing = total - counts.passed - counts.failed;
  return missing > total * MOST_MISSING ? { code: 'watch.obstacle.missing', params: { missing, total } } : undefined;
}
