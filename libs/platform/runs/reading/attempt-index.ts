import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { type AttemptFilter, isFinal } from '#contracts';
import { Database } from '#database';
import { classNamed } from '#rules';
import { type Caller, may } from '../../access/index.ts';
import type { RunRow } from '../entities.ts';
import type { Slot } from '../stored-attempts.ts';
import { type Entry, folded, type Part, readPart, textsStamp } from './attempt-entries.ts';
import { cursorOf } from './attempt-rows.ts';
import { Recent } from './recent.ts';
import { Sieve } from './sieve.ts';

const ATTEMPTS_A_BLOCK = 500;
const KEPT_BYTES = 128_000_000;
const KEPT_MS = 10 * 60_000;

/**
 * Filters a run's attempts in memory. Row-level security keeps the database from using an index of text, and a stored
 * copy would be one more to erase. So a run is read in short transactions, and what was read is kept for a while.
 * A search reads only the blocks that the database cannot rule out.
 */
@Injectable()
export class AttemptIndex {
  private readonly parts = new Recent<Part>(KEPT_BYTES, KEPT_MS);

  constructor(private readonly database: Database) {}

  /** The attempts that fit, a block of positions at a time, from the block that holds `from` and on or back. */
  async *matching(
    caller: Caller,
    run: RunRow,
    filter: AttemptFilter,
    from = 0,
    direction: 1 | -1 = 1,
  ): AsyncGenerator<Match[]> {
    const inTenant = this.database.forTenant(caller.tenant);
    const hasEnded = isFinal(run.state);
    const stamp = `${hasEnded} ${await inTenant((transaction) => textsStamp(transaction, run))}`;
    const keyOf = (after: Slot): string => `${run.id} ${cursorOf(after)}`;
    const words = folded(filter.search ?? '');
    const fits = fitting(caller, filter, words);
    const size = Math.ceil(ATTEMPTS_A_BLOCK / run.repetitions);
    const sieve = words ? new Sieve(inTenant, caller, run, words, size * direction) : undefined;
    // Until the run has ended, a block may get more attempts.
    const isSettled = ({ entries }: Part): boolean => hasEnded || entries.length === size * run.repetitions;

    for (let start = from - (from % size); start >= 0 && start < run.plan.testSetCases; start += size * direction) {
      let after: Slot | undefined = { position: start, repetition: 0 };
      if (sieve && !this.parts.has(keyOf(after), stamp) && !(await sieve.mayHold(start))) continue;
      const matches: Match[] = [];
      while (after) {
        const span = { after, end: start + size };
        const read = (): Promise<Part> => inTenant((transaction) => readPart(transaction, run, span));
        const { entries, isCut }: Part = await this.parts.get(keyOf(after), stamp, read, isSettled);
        for (const { position, repetition, outcome } of entries.filter(fits))
          matches.push({ position, repetition, outcome });
        after = isCut ? entries.at(-1) : undefined;
        await setImmediate();
      }
      yield direction === 1 ? matches : matches.reverse();
    }
  }
}

export type Match = Pick<Entry, 'position' | 'repetition' | 'outcome'>;

/** What a locked case says, and its tags, language and class, match nothing for one who may not see it. */
function fitting(caller: Caller, filter: AttemptFilter, words: string): (entry: Entry) => boolean {
  const { outcome, split, panel, tag, language } = filter;
  const [label, answered] = [filter.label, filter.answered].map((name) => name && classNamed(name));
  const isInCell = ({ cells }: Entry): boolean =>
    cells.some((cell) => (!label || cell.label === label) && (!answered || cell.answered === answered));
  const mustBeOpen = Boolean(tag || language || words || label || answered) && !may(caller, 'view-holdout');
  return (entry) =>
    (!mustBeOpen || entry.isOpen) &&
    (!outcome || entry.outcome === outcome) &&
    (!split || entry.split === split) &&
    (!panel || entry.isDisputed) &&
    (!tag || entry.tags.includes(tag)) &&
    (!language || entry.language === language) &&
    (!(label || answered) || isInCell(entry)) &&
    (!words || entry.text.includes(words));
}
