import { Injectable } from '@nestjs/common';
import { ParityQuery, type ParityView, parse, type VariantPair } from '#contracts';
import { Database, type Transaction } from '#database';
import { type DifferingPair, parityOf } from '#rules';
import { type Caller, demand } from '../access/index.ts';
import { attemptResults, type RunRow } from '../runs/index.ts';
import { PAGE_BYTES, whileRead } from '../setup/index.ts';
import { caseGroups, caseKinds, casesAt, hasHadVariants, shownTo } from '../test-sets/index.ts';
import { type Shown, shownAt } from './case-views.ts';
import { findCompleted } from './comparisons.ts';

/** Compares a run's variants with their originals. It reads saved scores, and calls no model. */
@Injectable()
export class Parities {
  constructor(private readonly database: Database) {}

  async of(caller: Caller, id: string, query: ParityQuery = {}): Promise<ParityView> {
    demand(caller, 'view');
    const { margin, variant, limit, cursor = 0 } = parse(ParityQuery, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const run = await findCompleted(transaction, id);
      if (!(await hasHadVariants(transaction, run.testSet))) return { margin, kinds: [], items: [], nextCursor: null };
      const { kinds, pairs } = parityOf(
        await caseKinds(transaction, run.versionId),
        await caseGroups(transaction, run.versionId),
        (await attemptResults(transaction, run)).map((attempt) => Object.assign(attempt, { case: attempt.position })),
        margin,
      );
      const listed = variant ? pairs.filter((pair) => pair.variant === variant) : pairs;
      const start = Number(cursor);
      const page = listed.slice(start, start + limit);
      const items = page.length > 0 ? await pairViews(transaction, caller, run, page) : [];
      const end = start + items.length;
      return { margin, kinds, items, nextCursor: limit > 0 && end < listed.length ? String(end) : null };
    });
  }
}

/** Of the first pairs, as far as the budget of bytes goes. */
async function pairViews(
  transaction: Transaction,
  caller: Caller,
  run: RunRow,
  pairs: DifferingPair[],
): Promise<VariantPair[]> {
  const read = (positions: number[]): ReturnType<typeof casesAt> =>
    casesAt(transaction, run.versionId, positions, shownTo(caller), PAGE_BYTES);
  const own = await read(pairs.map(({ position }) => position));
  const theirs = await read(pairs.map(({ original }) => original.position));
  const page = whileRead(pairs, ({ position, original }) => own.has(position) && theirs.has(original.position));
  const positions = new Set(page.flatMap(({ position, original }) => [position, original.position]));
  const shown = await shownAt(transaction, caller, run, [...positions], new Map([...own, ...theirs]));
  const sideOf = ({ position, passed }: DifferingPair['original']): VariantPair['original'] => {
    const { split: _split, ...side } = shown.get(position) as Shown;
    return { ...side, passed };
  };
  return page.map((pair) => ({ ...sideOf(pair), variant: pair.variant, original: sideOf(pair.original) }));
}
