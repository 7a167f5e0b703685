import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { Database, type Transaction } from '#database';
import type { Caller } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { Leases } from '../jobs/index.ts';
import { endStoppedRuns } from './closing/recovery.ts';
import { lockEvaluation, UNFINISHED } from './queries.ts';
import { Confirmations } from './starting/confirmations.ts';

/** Ends runs from outside their worker. */
@Injectable()
export class Stopping {
  constructor(
    private readonly database: Database,
    private readonly leases: Leases,
    private readonly module: ModuleRef,
  ) {}

  /** One run of the evaluation, or all. A worker sees the order at its next write; with none, the runs end here. */
  async cancel(caller: Caller, evaluationId: string, runId?: string): Promise<void> {
    const { tenant, actor } = caller;
    const told = await this.database.inTenant(tenant, async (transaction) => {
      await lockEvaluation(transaction, evaluationId);
      const runs = await transaction.rows<{ run: string; service: string; testSet: string }>(
        `UPDATE runs SET stop = coalesce(stop, $3)
         WHERE evaluation_id = $1 AND ($2::uuid IS NULL OR id = $2) AND ${UNFINISHED}
         RETURNING id AS run, service, test_set AS "testSet"`,
        [evaluationId, runId, { reason: 'cancelled', params: { actor } }],
      );
      for (const subject of runs) await audit(transaction, caller, { action: 'run-cancelled', subject });
      return runs;
    });
    if (told.length > 0) await this.endStopped(tenant, evaluationId);
  }

  /** Runs are read through this, so that one whose worker died never shows as running when it cannot go on. */
  async recoverAndRead<Result>(tenant: string, read: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const found = await this.database.inTenant(tenant, async (transaction) => {
      const abandoned = await this.leases.abandoned(transaction, 'evaluations');
      return abandoned.length > 0 ? { abandoned } : { result: await read(transaction) };
    });
    if (!found.abandoned) return found.result;
    for (const id of found.abandoned) await this.endStopped(tenant, id);
    return this.database.inTenant(tenant, read);
  }

  private endStopped(tenant: string, evaluationId: string): Promise<void> {
    // Looked up late, since confirming asks the gate, and the gate reads runs through this class.
    const confirmations = this.module.get(Confirmations);
    return this.leases.use('evaluations', tenant, evaluationId, (lease) => endStoppedRuns(lease, confirmations));
  }
}
