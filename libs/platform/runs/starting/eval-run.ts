import { randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { EtterprovError, type MaxCost, NewDerivedRun, NewEvaluation, parse, rereads } from '#contracts';
import { Database, type Transaction } from '#database';
import { type Caller, demand } from '../../access/index.ts';
import { audit, type AuditEvent } from '../../audit/index.ts';
import { Capabilities, type CapabilityName } from '../../capabilities/index.ts';
import { Jobs } from '../../jobs/index.ts';
import { sha256 } from '../../setup/index.ts';
import { copyCarried, settleCarried } from '../carrying/carry-in.ts';
import type { Series } from '../series/series.ts';
import { EvaluationRow, RunRow } from '../entities.ts';
import { runsOf } from '../queries.ts';
import { linkTestSets } from '../test-set-links.ts';
import { carryOver, refuseIfExpired, refuseIfNothingLeft, refuseSecondContinuation } from './carry-over.ts';
import { CostCaps } from './cost-caps.ts';
import { type PlannedEvaluation, type PlannedRun, Planner } from './planner.ts';

export type EvalRunInput = ((NewEvaluation & { service: string }) | (NewDerivedRun & { from: string })) & {
  series?: Series;
};

export interface Started {
  evaluation: string;
  runs: string[];
}

/** The one way to start runs, for the API, the CLI and a host's own tools. */
export const EVAL_RUN: CapabilityName<EvalRunInput, Caller, Started> = 'platform.eval.run';

type Fingerprint = Pick<EvaluationRow, 'idempotencyKey' | 'requestDigest'>;

@Injectable()
export class EvalRun implements OnModuleInit {
  constructor(
    private readonly capabilities: Capabilities,
    private readonly database: Database,
    private readonly planner: Planner,
    private readonly costCaps: CostCaps,
    private readonly jobs: Jobs,
  ) {}

  onModuleInit(): void {
    this.capabilities.register(EVAL_RUN, (input, caller) => this.invoke(input, caller));
  }

  private invoke({ series, ...input }: EvalRunInput, caller: Caller): Promise<Started> {
    demand(caller, 'run');
    if ('service' in input) {
      const { service, ...rest } = input;
      const request = parse(NewEvaluation, rest);
      return this.start(caller, fingerprintOf(service, request), request.maxCost, () =>
        this.planner.fresh(caller, service, request, series),
      );
    }
    const { from, ...rest } = input;
    const request = parse(NewDerivedRun, rest);
    return this.start(caller, fingerprintOf(from, request), request.maxCost, () =>
      this.planner.derived(caller, from, request, series),
    );
  }

  private async start(
    caller: Caller,
    fingerprint: Fingerprint,
    maxCost: MaxCost | null | undefined,
    plan: () => Promise<PlannedEvaluation>,
  ): Promise<Started> {
    const { tenant } = caller;
    const earlier =
      fingerprint.idempotencyKey &&
      (await this.database.inTenant(tenant, (transaction) => startedBefore(transaction, fingerprint)));
    if (earlier) return earlier;

    const planned = await plan();
    await this.costCaps.apply(caller, planned, maxCost);
    const started = await this.database.inTenant(
      tenant,
      async (transaction) =>
        (await startedBefore(transaction, fingerprint)) ?? this.save(transaction, caller, fingerprint, planned),
    );
    this.jobs.wake('evaluations');
    return started;
  }

  /** The evaluation, its runs and its job are saved together or not at all. */
  private async save(
    transaction: Transaction,
    caller: Caller,
    fingerprint: Fingerprint,
    planned: PlannedEvaluation,
  ): Promise<Started> {
    const { service, concurrency, runs, parent } = planned;
    const id = randomUUID();
    if (parent && !rereads(runs[0]?.plan.derivation)) await refuseSecondContinuation(transaction, parent);
    await transaction.insert(EvaluationRow, { id, service, concurrency, startedBy: caller.actor, ...fingerprint });
    for (const run of runs) {
      if (parent) run.progress.counts = await carryOver(transaction, run);
      // Also a run of nothing but errors must be able to leave the older rules behind.
      if (parent?.state === 'completed' && !run.plan.derivation?.outdated) refuseIfNothingLeft(run.progress.counts);
      const carried = await settleCarried(transaction, run);
      await transaction.insert(RunRow, { ...run, evaluationId: id });
      await copyCarried(transaction, run, carried);
    }
    if (parent) await refuseIfExpired(transaction, parent);
    else
      await linkTestSets(
        transaction,
        service,
        runs.flatMap(({ testSet, branch }) => (branch ? [] : testSet)),
      );
    for (const run of runs) await audit(transaction, caller, startOf(run, id));
    await this.jobs.send(transaction, 'evaluations', id);
    return { evaluation: id, runs: runs.map((run) => run.id) };
  }
}

export function startOf(run: PlannedRun, evaluation: string): AuditEvent {
  const { id, service, testSet, specHash, environment, repetitions, derivedFrom, confirms, plan } = run;
  const { testSetVersion, judge, derivation } = plan;
  return {
    action: 'run-started',
    subject: { service, testSet, run: id },
    details: {
      evaluation,
      specHash,
      testSetVersion,
      environment,
      repetitions,
      judge,
      ...(plan.series && { [plan.series.kind]: run.seriesId }),
      ...(derivation && { derivedFrom, mode: derivation.mode }),
      ...(plan.carried && { carriedFrom: plan.carried.from }),
      ...(confirms && { confirms }),
      ...(run.branch && { branch: run.branch }),
    },
  };
}

function fingerprintOf(subject: string, request: { idempotencyKey?: string }): Fingerprint {
  const { idempotencyKey = null } = request;
  return { idempotencyKey, requestDigest: idempotencyKey && sha256(JSON.stringify([subject, request])) };
}

/** Holds the key until the transaction ends, so that of two requests at once, one waits for the other. */
async function startedBefore(
  transaction: Transaction,
  { idempotencyKey, requestDigest }: Fingerprint,
): Promise<Started | undefined> {
  if (!idempotencyKey) return undefined;
  await transaction.rows('SELECT pg_advisory_xact_lock(hashtext($1), hashtext($2))', [
    transaction.tenant,
    idempotencyKey,
  ]);
  const evaluation = await transaction.table(EvaluationRow).findOneBy({ idempotencyKey });
  if (!evaluation) return undefined;
  if (evaluation.requestDigest !== requestDigest) throw new EtterprovError('idempotency-conflict');
  return { evaluation: evaluation.id, runs: (await runsOf(transaction, [evaluation.id])).map(({ id }) => id) };
}
