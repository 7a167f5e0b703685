import { EtterprovError, isFinal, rereads, type Settings } from '#contracts';
import type { Transaction } from '#database';
import type { MessageCode } from '#i18n';
import { type Answered, servedChanges, servedSwaps, substitutesAmong } from '#rules';
import type { JudgingRecord } from '../../judging/index.ts';
import { lineOf, type RunRow } from '../entities.ts';
import { evidenceRuns } from '../results.ts';

type Subject = Pick<RunRow, 'service' | 'specHash' | 'testSet' | 'environment' | 'branch'>;

/** The runs that answers are carried over from. */
export interface Source {
  /** Those of one line that have ended, newest first. */
  runs: [RunRow, ...RunRow[]];
  /** Who answered and judged in them. */
  judging: Pick<JudgingRecord, 'answeredBy' | 'identities'>;
}

/**
 * The line of the spec's newest completed run, so nobody chooses the luckiest. Its stopped runs are in it too, or
 * cancelling one would buy another try at the changed cases. Other branches' runs are not, since they give no pass here.
 */
export async function newestLine(
  transaction: Transaction,
  { service, specHash, testSet, environment, branch }: Subject,
): Promise<RunRow[]> {
  const all = await evidenceRuns(transaction, { service, specHash, testSet, environment });
  const whole = all.filter((run) => !run.positions && (run.branch === null || run.branch === branch));
  const completed = new Set(whole.filter(({ state }) => state === 'completed').map(lineOf));
  const first = whole.findLast(({ id }) => completed.has(id));
  const line = whole.filter((run) => lineOf(run) === first?.id).toReversed();
  const answering = line.find(({ state, plan }) => !isFinal(state) && !rereads(plan.derivation));
  if (answering) throw underWay(answering);
  return line.filter(({ state }) => isFinal(state));
}

export function underWay({ id: run, service, testSet }: RunRow): EtterprovError {
  return new EtterprovError('cannot-run', { service }, [{ code: 'reuse.refusal.under-way', params: { run, testSet } }]);
}

/** Gives the reason where every case must be run. `served` is what has answered for the service lately. */
export function sourceIn(
  [newest, ...older]: RunRow[],
  repetitions: number,
  served: Answered[],
  known: Settings['models'],
): Source | MessageCode {
  if (!newest) return 'reuse.not-carried.no-run';
  const runs: Source['runs'] = [newest, ...older];
  if (runs.some(({ textsErasedAt }) => textsErasedAt)) return 'reuse.not-carried.expired';
  if (newest.repetitions < repetitions) return 'reuse.not-carried.repetitions';
  const records = runs.map(({ progress }) => progress.judging);
  const answeredBy = distinct(
    records.flatMap((each) => each.answeredBy),
    (each) => `${each.requested} ${each.served}`,
  );
  const isSetAside =
    servedChanges(answeredBy, served).length > 0 ||
    substitutesAmong(newest.plan.declaredModels, answeredBy, known).length > 0 ||
    runs.some(({ plan, progress }) => servedSwaps(plan.servedBefore ?? [], progress.judging.answeredBy).length > 0);
  if (isSetAside) return 'reuse.not-carried.other-model';
  return {
    runs,
    judging: {
      answeredBy,
      identities: distinct(
        records.flatMap((each) => each.identities),
        ({ id }) => id,
      ),
    },
  };
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}
