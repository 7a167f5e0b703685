import type { Case } from '#contracts';
import { type CaseRow, pacer } from '#formats';
import { alikePairs, likenessOf } from './likeness.ts';
import type { StoredCase } from './stored-cases.ts';

/** How much of a question must be unchanged for it to be the same one, reworded. */
export const ALIKE = 0.6;

/** The same, where something speaks against it: the row has another id, or the case is hidden from the caller. */
export const VERY_ALIKE = 0.85;

export interface Row extends CaseRow {
  /** Counted from 1. */
  place: number;
  question: string;
  /** The case that last asked this, where none of today's does. */
  askedBy?: { identity: string; id: string; isRemoved: boolean };
}

type Key<Item> = (item: Item) => string | undefined;

/** Finds the stored case that each row stands for. Each step takes only the rows and cases that are still free. */
export class Pairing {
  readonly pairs = new Map<Row, StoredCase>();
  private readonly freeRows: Set<Row>;
  private readonly freeCases: Set<StoredCase>;

  constructor(
    private readonly rows: Row[],
    private readonly cases: StoredCase[],
  ) {
    this.freeRows = new Set(rows);
    this.freeCases = new Set(cases);
  }

  get rowsLeft(): Row[] {
    return [...this.freeRows];
  }

  get casesLeft(): StoredCase[] {
    return [...this.freeCases];
  }

  /** With no case, the row is a new one. */
  settle(row: Row, stored?: StoredCase): void {
    if (!this.freeRows.has(row) || (stored && !this.freeCases.delete(stored))) return;
    this.freeRows.delete(row);
    if (stored) this.pairs.set(row, stored);
  }

  /** It goes before the id, since ids that are row numbers pass from case to case. Copies pair by all that they share. */
  async byQuestion(): Promise<void> {
    const withId = ({ question, testCase }: Row | StoredCase): string => `${question} ${testCase.id}`;
    const withExpectations = ({ question, testCase }: Row | StoredCase): string => question + expectationsOf(testCase);
    await this.byKey((row) => (row.hasOwnId ? withId(row) : undefined), withId);
    await this.byKey(contentOf, contentOf);
    await this.byKey(withExpectations, withExpectations);
    await this.byKey(
      ofItsKind(({ question }) => question),
      ofItsKind(({ question }) => question),
    );
    await this.byKey(
      ofItsKind(({ askedBy }) => askedBy?.identity),
      ofItsKind(({ identity }) => identity),
    );
  }

  /** `least` is how alike the two questions must be. */
  byId(least: number, among: (stored: StoredCase) => boolean): Promise<void> {
    return this.byKey(
      (row) => (row.hasOwnId && isNoRemovedCase(row) ? row.testCase.id : undefined),
      (stored) => (among(stored) ? stored.testCase.id : undefined),
      (row, stored) => least === 0 || likenessOf(row.testCase, stored.testCase) >= least,
    );
  }

  async byLikeness(among: (stored: StoredCase) => boolean): Promise<void> {
    const rows = this.rowsLeft.filter(isNoRemovedCase);
    for (const { one: row, other, likeness } of await alikePairs(rows, this.casesLeft.filter(among), ALIKE))
      if ((!row.hasOwnId || likeness >= VERY_ALIKE) && row.testCase.variant === other.testCase.variant)
        this.settle(row, other);
  }

  /** A question that is put in wholly other words is still known by an answer that no other case expects. */
  async byExpectations(among: (stored: StoredCase) => boolean): Promise<void> {
    if (this.freeRows.size === 0 || this.freeCases.size === 0) return;
    const [ofRow, ofCase] = [await ownExpectations(this.rows), await ownExpectations(this.cases)];
    await this.byKey(
      (row) => (!row.hasOwnId && isNoRemovedCase(row) ? ofRow(row) : undefined),
      (stored) => (among(stored) ? ofCase(stored) : undefined),
    );
  }

  private async byKey(
    ofRow: Key<Row>,
    ofCase: Key<StoredCase>,
    fits: (row: Row, stored: StoredCase) => boolean = () => true,
  ): Promise<void> {
    if (this.freeRows.size === 0 || this.freeCases.size === 0) return;
    const pace = pacer();
    const waiting = new Map<string, StoredCase[]>();
    for (const stored of this.casesLeft.reverse()) {
      await pace();
      const key = ofCase(stored);
      if (key !== undefined && !waiting.get(key)?.push(stored)) waiting.set(key, [stored]);
    }
    for (const row of this.freeRows) {
      await pace();
      const stored = waiting.get(ofRow(row) ?? '')?.pop();
      if (stored && fits(row, stored)) this.settle(row, stored);
    }
  }
}

/** A variant may ask the same as its original, and must not take its place. */
function ofItsKind<Item extends { testCase: Case }>(keyOf: Key<Item>): Key<Item> {
  return (item) => keyOf(item)?.concat(item.testCase.variant ?? '');
}

/** A row that asks what a removed case did brings that one back, and so replaces no other. */
function isNoRemovedCase({ askedBy }: Row): boolean {
  return !askedBy?.isRemoved;
}

function contentOf({ testCase }: Row | StoredCase): string {
  return JSON.stringify({ ...testCase, id: undefined, split: undefined });
}

async function ownExpectations(items: { testCase: Case }[]): Promise<Key<{ testCase: Case }>> {
  const pace = pacer();
  const counts = new Map<string, number>();
  for (const { testCase } of items) {
    await pace();
    const key = expectationsOf(testCase);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return ({ testCase }) => [expectationsOf(testCase)].find((key) => counts.get(key) === 1);
}

function expectationsOf({ variant, steps }: Case): string {
  return JSON.stringify([variant, steps.map(({ expected }) => expected)]);
}
