import type { RunRow } from '../runs/index.ts';

// A run can give a pass only on its own branch, and can count against one anywhere. The main line takes in what
// branches have found when it next runs the spec itself, so that no branch changes a decision that stands.

/** The runs of branches count if they had ended by this time. `infinity` takes in those under way too. */
export type KnownUntil = Date | 'infinity' | '-infinity';

/** `runs` are the spec's on one test set, oldest first. */
export function knownUntil(runs: RunRow[], branch?: string): KnownUntil {
  return branch ? 'infinity' : (runs.findLast((run) => !run.branch)?.createdAt ?? '-infinity');
}

export function isKnown({ branch, endedAt }: RunRow, until: KnownUntil): boolean {
  return !branch || until === 'infinity' || (until instanceof Date && endedAt !== null && endedAt <= until);
}

/** The same in SQL, for a row of `runs`. `until` is a parameter. */
export function knownBy(until: string): string {
  return `(branch IS NULL OR coalesce(ended_at, 'infinity') <= ${until}::timestamptz)`;
}

export function isOfOtherBranch(run: RunRow, branch?: string): boolean {
  return run.branch !== null && run.branch !== branch;
}
