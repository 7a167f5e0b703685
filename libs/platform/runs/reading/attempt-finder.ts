import { Injectable } from '@nestjs/common';
import {
  type AttemptCounts,
  AttemptFilter,
  AttemptQuery,
  type AttemptView,
  CaseInRun,
  EtterprovError,
  type LatestCase,
  NeighbourQuery,
  type Neighbours,
  type Page,
  parse,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { readAhead } from '#formats';
import { type Caller, demand } from '../../access/index.ts';
import { toPage } from '../../http/index.ts';
import { hiddenId, positionsKnownAs, VersionWriter, wordingsAt } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import { findRun } from '../queries.ts';
import { Stopping } from '../stopping.ts';
import type { Slot } from '../stored-attempts.ts';
import { AttemptIndex } from './attempt-index.ts';
import { attemptRows, cursorOf, parsedRow, slotOf, type UnparsedRow } from './attempt-rows.ts';
import { attemptView } from './attempt-view.ts';
import { latestCase } from './latest-case.ts';

/** A part of large texts ends before this. */
const ATTEMPTS_A_PART = 1000;

/** Lists, counts and steps through a run's attempts. */
@Injectable()
export class AttemptFinder {
  constructor(
    private readonly database: Database,
    private readonly stopping: Stopping,
    private readonly index: AttemptIndex,
    private readonly writer: VersionWriter,
  ) {}

  async list(caller: Caller, id: string, query: AttemptQuery): Promise<Page<AttemptView>> {
    demand(caller, 'view');
    const { limit, cursor, case: named, ...filter } = parse(AttemptQuery, query);
    const { outcome, panel, ...ofCases } = filter;
    const { run, position } = await this.find(caller, id, named);
    if (named !== undefined && position === undefined) return { items: [], nextCursor: null };

    const wanted = { after: slotOf(cursor), position, limit: limit + 1 };
    // The database has indexes for the other filters.
    const among = Object.values(ofCases).some(Boolean) ? await this.first(caller, run, filter, wanted) : undefined;
    const { rows, isCut } = await this.database.inTenant(caller.tenant, (transaction) =>
      attemptRows(transaction, caller, run, { ...wanted, outcome, panel, among }),
    );
    const listed = rows.map((row) => ({ ...row, cursor: cursorOf(row) }));
    return toPage(listed, limit, 'cursor', (row) => attemptView(caller, run, parsedRow(run, row)), isCut);
  }

  /** Each part has a transaction of its own, so a slow reader holds no connection. */
  async *all(caller: Caller, id: string): AsyncGenerator<AttemptView> {
    demand(caller, 'view');
    const read = (after?: Slot): Promise<{ run: RunRow; rows: UnparsedRow[]; isCut: boolean }> =>
      this.database.inTenant(caller.tenant, async (transaction) => {
        const run = await findRun(transaction, id);
        return { run, ...(await attemptRows(transaction, caller, run, { after, limit: ATTEMPTS_A_PART })) };
      });
    const parts = readAhead(read, ({ rows, isCut }) => (isCut || rows.length === ATTEMPTS_A_PART ? rows.at(-1) : null));
    for await (const { run, rows } of parts)
      for (const row of rows) yield attemptView(caller, run, parsedRow(run, row));
  }

  async counts(caller: Caller, id: string, query: AttemptFilter): Promise<AttemptCounts> {
    demand(caller, 'view');
    const filter = parse(AttemptFilter, query);
    const { run } = await this.find(caller, id);
    const counts = { total: 0, passed: 0, failed: 0, unscored: 0, errored: 0, cancelled: 0 };
    for await (const matches of this.index.matching(caller, run, filter)) {
      counts.total += matches.length;
      for (const { outcome } of matches) counts[outcome]++;
    }
    return counts;
  }

  async neighbours(caller: Caller, id: string, query: NeighbourQuery): Promise<Neighbours> {
    demand(caller, 'view');
    const { case: named, ...filter } = parse(NeighbourQuery, query);
    const { run, position } = await this.find(caller, id, named);
    if (position === undefined) return { previous: null, next: null };
    const nearest = async (direction: 1 | -1): Promise<string | null> => {
      for await (const matches of this.index.matching(caller, run, filter, position, direction)) {
        const other = matches.find((each) => (each.position - position) * direction > 0);
        if (other) return this.database.inTenant(caller.tenant, (each) => idAt(each, caller, run, other.position));
      }
      return null;
    };
    return { previous: await nearest(-1), next: await nearest(1) };
  }

  async latestCase(caller: Caller, id: string, query: CaseInRun): Promise<LatestCase> {
    demand(caller, 'view');
    const { run, position } = await this.find(caller, id, parse(CaseInRun, query).case);
    if (position === undefined) throw new EtterprovError('not-found');
    const found = await this.database.inTenant(caller.tenant, (each) => latestCase(each, caller, run, position));
    return { ...found, definedInCode: this.writer.isDefinedInCode(caller, run.testSet) };
  }

  /** The run, and where the named case stands in its test set. */
  private find(caller: Caller, id: string, named?: string): Promise<{ run: RunRow; position?: number }> {
    return this.stopping.recoverAndRead(caller.tenant, async (transaction) => {
      const run = await findRun(transaction, id);
      if (named === undefined) return { run };
      return { run, position: (await positionsKnownAs(transaction, caller, run, [named])).get(named) };
    });
  }

  private async first(
    caller: Caller,
    run: RunRow,
    filter: AttemptFilter,
    { after, position, limit }: { after: Slot; position?: number; limit: number },
  ): Promise<Slot[]> {
    const isWanted = (slot: Slot): boolean =>
      (slot.position - after.position || slot.repetition - after.repetition) > 0 &&
      (position === undefined || slot.position === position);
    const found: Slot[] = [];
    for await (const matches of this.index.matching(caller, run, filter, position ?? after.position)) {
      found.push(...matches.filter(isWanted));
      if (found.length >= limit || position !== undefined) break;
    }
    return found.slice(0, limit);
  }
}

async function idAt(transaction: Transaction, caller: Caller, run: RunRow, position: number): Promise<string | null> {
  const [found] = await wordingsAt(transaction, caller, run.versionId, [position]);
  return found ? (found.shown ? found.id : hiddenId(found)) : null;
}
