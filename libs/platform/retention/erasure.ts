import { Injectable } from '@nestjs/common';
import {
  type Case,
  CaseToErase,
  type ErasurePreview,
  type ErasureView,
  EtterprovError,
  type ExpiryView,
  NewErasure,
  NewExpiry,
  parse,
} from '#contracts';
import { Database, type InTenant, type Transaction } from '#database';
import { listsBy, saidIn } from '#rules';
import { type Caller, demand } from '../access/index.ts';
import { audit, auditHoldoutRead } from '../audit/index.ts';
import { findRun, lineOf, RUNS, Stopping } from '../runs/index.ts';
import { lockAllTestSets, VERSIONS } from '../test-sets/index.ts';
import { type Copy, findCopies, placesIn, textsOf } from './copies.ts';
import { eraseCopies } from './erase-case.ts';
import { expireRuns } from './expire-run.ts';

/** A shorter id or input may well stand in a reason by chance. */
const TELLING_LENGTH = 12;

/** Removes texts for good, and leaves every score. */
@Injectable()
export class Erasure {
  constructor(
    private readonly database: Database,
    private readonly stopping: Stopping,
  ) {}

  /** What `eraseCase` would reach. */
  async preview(caller: Caller, testSet: string, query: CaseToErase): Promise<ErasurePreview> {
    demand(caller, 'manage');
    demand(caller, 'view');
    const inTenant = this.database.forTenant(caller.tenant);
    const copies = await findCopies(inTenant, caller, testSet, parse(CaseToErase, query));
    const reach = await inTenant((transaction) => reachOf(transaction, caller, copies));
    const cases = new Map<string, ErasurePreview['cases'][number]>();
    const saved = copies.filter(({ places }) => places.length > 0);
    for (const { id, steps } of (await textsOf(inTenant, saved)).values()) {
      const shown = { id, input: saidIn(steps[0] ?? {}) };
      cases.set(JSON.stringify(shown), shown);
    }
    for (const name of new Set(copies.flatMap((copy) => (copy.isOpen ? [] : copy.testSet))))
      await inTenant((transaction) => auditHoldoutRead(transaction, caller, { testSet: name }));
    return { ...reach, cases: [...cases.values()] };
  }

  async eraseCase(caller: Caller, testSet: string, request: NewErasure): Promise<ErasureView> {
    demand(caller, 'manage');
    const { reason, ...named } = parse(NewErasure, request);
    const reach = await this.eraseFound(caller, reason, (inTenant) => findCopies(inTenant, caller, testSet, named));
    await this.database.scrub();
    return reach;
  }

  /** The cases are found in short transactions, and found again if a version was saved meanwhile. */
  async eraseFound(
    caller: Caller,
    reason: string,
    find: (inTenant: InTenant) => Promise<Copy[]>,
  ): Promise<ErasureView> {
    const inTenant = this.database.forTenant(caller.tenant);
    for (;;) {
      const versions = await inTenant(countVersions);
      const copies = await find(inTenant);
      refuseQuoting(reason, [...(await textsOf(inTenant, copies)).values()]);
      const reach = await this.stopping.recoverAndRead(caller.tenant, async (transaction) => {
        // A version that is half written finds the erased case when it gets the lock, and is made again.
        await lockAllTestSets(transaction);
        if ((await countVersions(transaction)) !== versions) return undefined;
        const reach = await reachOf(transaction, caller, copies);
        await eraseCopies(transaction, copies);
        for (const { testSet } of reach.testSets) {
          const places = copies.flatMap((copy) =>
            copy.testSet === testSet ? copy.places.map(({ version, position }) => ({ version, position })) : [],
          );
          await audit(transaction, caller, {
            action: 'case-erased',
            subject: { testSet },
            reason,
            details: { places },
          });
        }
        return reach;
      });
      if (reach) return reach;
    }
  }

  /** Safe to repeat. */
  async expireRun(caller: Caller, id: string, request: NewExpiry = {}): Promise<ExpiryView> {
    demand(caller, 'manage');
    const why = parse(NewExpiry, request);
    const expiry = await this.stopping.recoverAndRead(caller.tenant, async (transaction) => {
      const run = await findRun(transaction, id);
      return expireRuns(transaction, caller, { originId: lineOf(run), branch: run.branch }, why);
    });
    await this.database.scrub();
    return expiry;
  }
}

function countVersions(transaction: Transaction): Promise<number> {
  return transaction.value(`SELECT count(*)::int FROM ${VERSIONS}`);
}

/** Someone who cannot see the holdout cannot erase from it either, and an erasure is never left half done. */
async function reachOf(transaction: Transaction, caller: Caller, copies: Copy[]): Promise<ErasureView> {
  if (copies.some(({ isOpen }) => !isOpen)) demand(caller, 'view-holdout');
  const saved = copies.filter(({ places }) => places.length > 0);
  const testSets = [...listsBy(saved, (copy) => copy.testSet)].map(([testSet, own]) => ({
    testSet,
    versions: [...new Set(own.flatMap(({ places }) => places.map(({ version }) => version)))].sort((a, b) => a - b),
  }));
  const runs = await transaction.value<number>(
    `SELECT count(DISTINCT id)::int FROM ${RUNS} JOIN unnest($1::uuid[], $2::int[]) AS copy (version_id, position)
     USING (version_id) WHERE positions IS NULL OR position = ANY(positions)`,
    placesIn(copies),
  );
  testSets.sort((a, b) => (a.testSet < b.testSet ? -1 : 1));
  return { testSets, wordings: new Set(copies.map(({ question }) => question)).size, runs };
}

function refuseQuoting(reason: string, cases: Case[]): void {
  const texts = cases.flatMap(({ id, steps }) => [id, ...steps.map(({ input }) => input)]);
  if (texts.some((text) => typeof text === 'string' && text.length >= TELLING_LENGTH && reason.includes(text)))
    throw new EtterprovError('invalid-request', {}, [{ code: 'audit.reason-quotes-case', at: { path: 'reason' } }]);
}
