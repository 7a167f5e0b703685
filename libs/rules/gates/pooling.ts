import { listsBy } from '../lists-by.ts';
import { valueOn } from '../scoring/index.ts';
import type { EvidenceAttempt, EvidenceRun } from './evidence.ts';

/** The attempts that count from one run and the runs derived from it. */
export type Chain = EvidenceAttempt[];

/**
 * Every planned attempt of every completed run, and the scored ones of stopped runs. An answer that several runs carry
 * counts once, under its first valid verdict or the adopted judge's.
 */
export function pool(runs: EvidenceRun[], metric: string, adoptedJudges: ReadonlySet<string>): Chain[] {
  const isScored = (attempt: EvidenceAttempt): boolean => resultOf(attempt, metric) !== undefined;
  const isAdopted = ({ judges }: EvidenceAttempt): boolean =>
    judges.length > 0 && judges.every((id) => adoptedJudges.has(id));
  const rank = (attempt: EvidenceAttempt): number => (isScored(attempt) ? 1 + Number(isAdopted(attempt)) : 0);
  const countable = ({ stopped, unjudged, attempts }: EvidenceRun): EvidenceAttempt[] =>
    stopped ? attempts.filter((attempt) => isScored(attempt) || (unjudged && attempt.answer !== null)) : attempts;

  return byOrigin(runs).map(([first, ...derived]) =>
    derived.length === 0
      ? countable(first)
      : eachAnswerOnce(countable(first).concat(...derived.map(countable)), first.repetitions, rank),
  );
}

/** Each run with those derived from it, in the order of `pool`'s chains. */
export function byOrigin(runs: EvidenceRun[]): [EvidenceRun, ...EvidenceRun[]][] {
  return [...listsBy(runs, ({ origin }) => origin).values()];
}

export function completedAmong(runs: EvidenceRun[]): EvidenceRun[] {
  return runs.filter(({ stopped }) => !stopped);
}

export function byCase(chain: Chain): Map<number, EvidenceAttempt[]> {
  return listsBy(chain, (attempt) => attempt.case);
}

/** The ids of the judges that scored the wanted attempts. */
export function judgesIn(chains: Chain[], isWanted: (attempt: EvidenceAttempt) => boolean): Set<string> {
  const judges = new Set<string>();
  for (const attempts of chains)
    for (const attempt of attempts) if (isWanted(attempt)) for (const id of attempt.judges) judges.add(id);
  return judges;
}

/** The ids of the judges behind a metric's results on the cases in scope. */
export function judgesBehind(chains: Chain[], metric: string, scope: number[]): string[] {
  const inScope = new Set(scope);
  return [...judgesIn(chains, (each) => inScope.has(each.case) && resultOf(each, metric) !== undefined)].sort();
}

/** Undefined where it is missing, and null where the metric did not apply. */
export function resultOf({ metrics }: EvidenceAttempt, metric: string): number | null | undefined {
  return valueOn(metrics, metric);
}

function eachAnswerOnce(
  attempts: EvidenceAttempt[],
  repetitions: number,
  rank: (attempt: EvidenceAttempt) => number,
): Chain {
  const slots = new Map<number, EvidenceAttempt[]>();
  for (const attempt of attempts) {
    const key = attempt.case * repetitions + attempt.repetition - 1;
    const answers = slots.get(key) ?? [];
    const index = answers.findIndex(({ answer }) => answer === attempt.answer);
    const earlier = answers[index];
    if (!earlier) slots.set(key, [...answers, attempt]);
    else if (rank(attempt) > rank(earlier)) answers[index] = attempt;
  }
  // An error stops counting as missing once a retry has given an answer in its place.
  return [...slots.values()].flatMap((answers) =>
    answers.length > 1 ? answers.filter(({ answer }) => answer !== null) : answers,
  );
}
