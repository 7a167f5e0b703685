import { randomUUID } from 'node:crypto';
import type { Case } from '#contracts';
import { pacer } from '#formats';
import type { Change } from './changes.ts';
import type { Row } from './pairing.ts';
import type { StoredCase } from './stored-cases.ts';

export interface Pairs {
  pairs: Map<Row, StoredCase>;
  /** New or reworded rows that would give away a locked case. */
  locked: Set<Row>;
  isHidden: (stored: StoredCase) => boolean;
  /** Whether a row that says `open` is a request to open its case. */
  mayOpen: boolean;
}

/**
 * One change for each row. A row takes its case's identity and lock, and its id too unless it has one of its own.
 * A case that is hidden from the caller stays exactly as it is.
 */
export async function changesOfRows(rows: Row[], { pairs, locked, isHidden, mayOpen }: Pairs): Promise<Change[]> {
  const pace = pacer();
  const returned = new Set<string>();
  const changes: Change[] = [];
  for (const row of rows) {
    await pace();
    const before = pairs.get(row);
    const removed = !before && row.askedBy?.isRemoved && !returned.has(row.askedBy.identity) ? row.askedBy : undefined;
    if (removed) returned.add(removed.identity);

    const id = row.hasOwnId ? row.testCase.id : (before?.testCase.id ?? removed?.id ?? row.testCase.id);
    const leavesHiddenWording = before?.isOpen === false && before.question !== row.question;
    const wasLocked = before?.testCase.split === 'holdout' || leavesHiddenWording || locked.has(row);
    const opens = wasLocked && mayOpen && row.saysOpen && Boolean(before ?? removed);
    const split = wasLocked && !opens ? 'holdout' : row.testCase.split;
    // A file that leaves the origin out must not make a model's case pass for a person's.
    const origin = row.testCase.origin ?? before?.testCase.origin;
    const after =
      before && isHidden(before) ? before.testCase : { ...row.testCase, id, split, ...(origin && { origin }) };
    changes.push({ identity: (before ?? removed)?.identity ?? randomUUID(), before, after, opens, row: row.place });
  }
  return changes;
}

/** The rows that ask something else than their case does, or have none. */
export function newlyAsked(rows: Row[], pairs: Pairs['pairs']): Row[] {
  return rows.filter((row) => pairs.get(row)?.question !== row.question);
}

/** Numbers an id that was made or inherited, where another case has it. `taken` grows with each. */
export function withFreeId(testCase: Case, taken: Set<string>): Case {
  let { id } = testCase;
  for (let copy = 2; taken.has(id); copy++) id = `${testCase.id}-${copy}`;
  taken.add(id);
  return id === testCase.id ? testCase : { ...testCase, id };
}
