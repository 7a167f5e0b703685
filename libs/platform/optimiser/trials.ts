import { Injectable } from '@nestjs/common';
import type { Split } from '#contracts';
import type { Lease } from '../jobs/index.ts';
import { SeriesRunner } from '../runs/index.ts';
import { Halt, type Optimisation } from './optimisation.ts';
import { casesBySplit } from './queries.ts';

/** Starts an optimisation's runs. Each names its cases, so no gate or overview reads it. */
@Injectable()
export class Trials {
  constructor(private readonly runner: SeriesRunner) {}

  /** `room` is the most that the run may cost. */
  async start(
    lease: Lease,
    { row, caller }: Optimisation,
    split: Split,
    specHash: string,
    room: number,
  ): Promise<void> {
    if (room <= 0) throw new Halt('interrupted', { code: 'optimiser.stop.budget' });
    const { id, service, testSet, versionId, plan } = row;
    const { repetitions, concurrency, environment, judge, proposer, testSetVersion, maxCost } = plan;
    const cases = await lease.within((transaction) => casesBySplit(transaction, versionId));
    await this.runner.startRun(lease, caller, {
      service,
      specHash,
      testSets: [{ testSet, cases: cases[split] }],
      repetitions,
      concurrency: concurrency ?? undefined,
      environment,
      judge: judge ?? true,
      maxCost: maxCost && { ...maxCost, amount: room },
      idempotencyKey: `${id} ${split} ${specHash}`,
      series: { kind: 'optimisation', id, step: split, avoidAsJudge: [proposer], keepsJudge: true, testSetVersion },
    });
  }
}
