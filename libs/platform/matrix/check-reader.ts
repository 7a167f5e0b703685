import { Injectable } from '@nestjs/common';
import { type CheckedService, type CheckObstacle, CheckVerdict, type ModelCheckView } from '#contracts';
import { Database } from '#database';
import { type Ledger, mergeLedgers } from '#rules';
import { Models } from '../model-policy/index.ts';
import { commissionedRuns } from '../runs/index.ts';
import { type CheckEntry, MatrixRow, type ModelCheckRow } from './entities.ts';
import { ownLedger, progressOf } from './progress.ts';

const VERDICTS = { pass: 'holds', fail: 'regresses', inconclusive: 'inconclusive' } as const;

type Checked = Omit<CheckedService, 'obstacle'> & { obstacle?: CheckObstacle };

export interface CheckStanding extends Pick<ModelCheckView, 'state' | 'progress' | 'totals'> {
  services: Checked[];
  spent: Ledger;
}

/** The one place where anything passes from a tenant's matrix to an operator: verdicts and figures, and no text. */
@Injectable()
export class CheckReader {
  constructor(
    private readonly database: Database,
    private readonly models: Models,
  ) {}

  async standingOf(check: ModelCheckRow): Promise<CheckStanding> {
    const progress = { done: 0, total: 0 };
    const services: Checked[] = [];
    let [spent, wasCancelled]: [Ledger, boolean] = [[], false];
    for (const entry of check.services) {
      await this.database.inTenant(entry.tenant, async (transaction) => {
        const matrix = await transaction.table(MatrixRow).findOneBy({ modelCheck: check.id, service: entry.service });
        services.push(this.checked(entry, matrix));
        if (!matrix) return;
        const own = await commissionedRuns(transaction, matrix.id);
        const { done, total } = progressOf(matrix, own);
        Object.assign(progress, { done: progress.done + done, total: progress.total + total });
        spent = mergeLedgers(spent, ownLedger(own));
        wasCancelled ||= matrix.cancelled;
      });
    }
    const totals = { regresses: 0, inconclusive: 0, untested: 0, running: 0, holds: 0 };
    for (const { verdict } of services) totals[verdict]++;
    const rank = ({ verdict }: Checked): number => CheckVerdict.options.indexOf(verdict);
    const state = totals.running > 0 ? 'running' : wasCancelled ? 'cancelled' : 'completed';
    return { state, progress, totals, services: services.sort((a, b) => rank(a) - rank(b)), spent };
  }

  private checked({ tenant, service, obstacle = 'unfinished' }: CheckEntry, matrix: MatrixRow | null): Checked {
    const { sides: [current, candidate] = [], regression } = matrix?.result ?? {};
    const { n = null, estimate = null, lower = -1, upper = 1 } = candidate?.difference ?? {};
    const called = matrix ? [...matrix.plan.avoidAsJudge, matrix.plan.judge ?? ''] : [];
    return {
      tenant,
      service,
      verdict: !matrix ? 'untested' : regression ? VERDICTS[regression.verdict] : 'running',
      obstacle: matrix ? regression?.obstacle : obstacle,
      cases: n,
      current: current?.metrics.pass?.estimate ?? null,
      candidate: candidate?.metrics.pass?.estimate ?? null,
      difference: estimate === null ? null : { estimate, lower, upper },
      simulated: called.some((model) => this.models.isSimulated(model)),
    };
  }
}
