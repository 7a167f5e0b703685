import { isOutdated, type RunRow } from '../runs/index.ts';

/**
 * A completed run under today's rules and rubrics replaces the older runs whose verdicts it has taken over. One that only
 * scored again also takes their place in the order, so that an answer's first verdict is still the one that counts.
 */
export function withRescoredInPlace(runs: RunRow[]): { ordered: RunRow[]; replaced: Set<string> } {
  const byId = new Map(runs.map((run) => [run.id, run]));
  const takenOverBy = ({ derivedFrom, plan, branch }: RunRow): RunRow[] => {
    const parent =
      plan.derivation?.mode === 'judge-again' ? undefined : byId.get(derivedFrom ?? plan.carried?.from ?? '');
    return parent?.branch === branch ? [parent, ...takenOverBy(parent)] : [];
  };
  const olderOf = (run: RunRow): RunRow[] =>
    run.state === 'completed' && !isOutdated(run) ? takenOverBy(run).filter(isOutdated) : [];
  const placeOf = (run: RunRow): number =>
    Number((run.plan.derivation?.mode === 'score-again' ? (olderOf(run)[0] ?? run) : run).seq);
  return {
    ordered: runs.toSorted((a, b) => placeOf(a) - placeOf(b)),
    replaced: new Set(runs.flatMap(olderOf).map(({ id }) => id)),
  };
}
