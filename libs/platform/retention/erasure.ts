import { Injectable } from '@nestjs/common';
import {
  CaseToErase,
  type ErasurePreview,
  type ErasureView,
  EtterprovError,
  type ExpiryView,
  NewErasure,
  NewExpiry,
  parse,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { saidIn } from '#rules';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { findRun, Stopping } from '../runs/index.ts';
import { auditCasesShown, shownTo } from '../test-sets/index.ts';
import { AT_COPIES, type Copy, findCopies, inputsOf, keysOf, questionOf } from './copies.ts';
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
    const named = parse(CaseToErase, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const copies = await findCopies(transaction, caller, testSet, named);
      const reach = await reachOf(transaction, caller, copies);
      const cases = new Map<string, ErasurePreview['cases'][number]>();
      for (const { testSet: name, version, versionId, position, body } of copies) {
        if (name === null || version === null) continue;
        const shown = { id: body.id, input: saidIn(body.steps[0] ?? {}) };
        cases.set(JSON.stringify(shown), shown);
        await auditCasesShown(transaction, caller, versionId, [position], { testSet: name, version });
      }
      return { ...reach, cases: [...cases.values()] };
    });
  }

  async eraseCase(caller: Caller, testSet: string, request: NewErasure): Promise<ErasureView> {
    demand(caller, 'manage');
    const { reason, ...named } = parse(NewErasure, request);
    return this.stopping.settled(caller.tenant, async (transaction) => {
      // No version is saved meanwhile, and one that is half written is refused when it finds the erased case.
      await transaction.rows('SELECT FROM test_sets ORDER BY name FOR NO KEY UPDATE');
      const copies = await findCopies(transaction, caller, testSet, named);
      const reach = await reachOf(transaction, caller, copies);
      refuseQuoting(reason, copies);
      await eraseCopies(transaction, copies);
      for (const { testSet: name } of reach.testSets) {
        const places = copies.flatMap((copy) =>
          copy.testSet === name ? { version: copy.version, position: copy.position } : [],
        );
        await audit(transaction, caller, {
          action: 'case-erased',
          subject: { testSet: name },
          reason,
          details: { places },
        });
      }
      return reach;
    });
  }

  /** Safe to repeat. */
  async expireRun(caller: Caller, id: string, request: NewExpiry = {}): Promise<ExpiryView> {
    demand(caller, 'manage');
    const why = parse(NewExpiry, request);
    return this.stopping.settled(caller.tenant, async (transaction) =>
      expireRuns(transaction, caller, (await findRun(transaction, id)).originId, why),
    );
  }
}

/** Someone who cannot see the holdout cannot erase from it either, and an erasure is never left half done. */
async function reachOf(transaction: Transaction, caller: Caller, copies: Copy[]): Promise<ErasureView> {
  const testSets: ErasureView['testSets'] = [];
  for (const testSet of [...new Set(copies.flatMap((copy) => copy.testSet ?? []))].sort()) {
    const own = copies.filter((copy) => copy.testSet === testSet);
    const shown = await shownTo(transaction, caller, testSet);
    const hidden = await transaction.rows(`SELECT FROM cases WHERE ${AT_COPIES} AND NOT ${shown}`, keysOf(own));
    if (hidden.length > 0) demand(caller, 'view-holdout');
    testSets.push({
      testSet,
      versions: [...new Set(own.flatMap(({ version }) => version ?? []))].sort((a, b) => a - b),
    });
  }
  const { runs } = await transaction.one<{ runs: number }>(
    `SELECT count(DISTINCT id)::int AS runs FROM runs JOIN unnest($1::uuid[], $2::int[]) AS copy (version_id, position)
     USING (version_id) WHERE positions IS NULL OR position = ANY(positions)`,
    keysOf(copies),
  );
  return { testSets, wordings: new Set(copies.map(questionOf)).size, runs };
}

function refuseQuoting(reason: string, copies: Copy[]): void {
  const texts = copies.flatMap(({ body }) => [body.id, ...inputsOf(body)]);
  if (texts.some((text) => typeof text === 'string' && text.length >= TELLING_LENGTH && reason.includes(text)))
    throw new EtterprovError('invalid-request', {}, [{ code: 'audit.reason-quotes-case', at: { path: 'reason' } }]);
}
