import canonicalize from 'canonicalize';
import type { Case, Expected } from '#contracts';
import type { StoredCase } from './stored-cases.ts';

/** What a new version does with one case. It adds one that has no `before`, and removes one that has no `after`. */
export interface Change {
  identity: string;
  before?: StoredCase;
  after?: Case;
  /** The case was locked, and has been asked to open. */
  opens?: boolean;
  /** All that changes is that it names the group of its new variants. */
  joinsVariants?: boolean;
  /** Its place among the cases of a file, counted from 1. */
  row?: number;
}

export interface Revision {
  changes: Change[];
  /** The changes cover every case, in the new order. Otherwise cases keep their places, and new ones come last. */
  isWhole: boolean;
  /** The test set's from now on. Its cases have already been given them. */
  defaults?: Expected;
  /** The version is for this branch alone. It changes no default and no lock. */
  branch?: string;
}

export type ChangeKind = 'added' | 'changed' | 'removed' | 'unchanged';

export function kindOf({ before, after }: Change): ChangeKind {
  if (!before) return 'added';
  if (!after) return 'removed';
  return after === before.testCase || JSON.stringify(after) === JSON.stringify(before.testCase)
    ? 'unchanged'
    : 'changed';
}

/** Whether a gate would miss something of the case. */
export function losesCase(change: Change): boolean {
  return differsIn(change, ({ id: _id, notes: _notes, origin: _origin, tags, ...rest }) => ({
    ...rest,
    tags: tags.toSorted(),
  }));
}

/** Whether something that its author wrote would be gone. Locking a case, or giving it another id, loses nothing. */
export function losesWork(change: Change): boolean {
  return differsIn(change, ({ id: _id, split: _split, ...rest }) => rest);
}

function differsIn(change: Change, part: (testCase: Case) => object): boolean {
  const { before, after } = change;
  if (!before || change.joinsVariants || kindOf(change) === 'unchanged') return false;
  return !after || canonicalize(part(before.testCase)) !== canonicalize(part(after));
}
