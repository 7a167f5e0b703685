import { type Cap, rereads, type Stop } from '#contracts';
import { type Ledger, mergeLedgers, spentIn, uncountedModel } from '#rules';
import {
  type Books,
  isReached,
  type ModelPolicy,
  type MonthlyCaps,
  type MonthStanding,
} from '../../model-policy/index.ts';
import type { RunRow, Usage } from '../entities.ts';
import { totalLedger } from '../usage.ts';
import type { ActiveRun } from './active-run.ts';

/** Calls in flight are paid for, and one that is cut off has an unknown cost, so at a cap they get long to finish. */
const GRACE_MS = 30_000;

/** Counts what an evaluation spends, and keeps it to its caps and to the tenant's models. */
export class Meter {
  private readonly cap?: Cap;
  private month?: MonthStanding;
  /** With what the evaluation's runs had spent before, and their parents. */
  private total: Ledger;

  /** `rows` are all of the evaluation's runs, also those that have ended. */
  constructor(
    private readonly tenant: string,
    rows: RunRow[],
    private readonly policy: ModelPolicy,
    private readonly monthlyCaps: MonthlyCaps,
  ) {
    this.cap = rows[0]?.plan.maxCost;
    this.total = mergeLedgers(...rows.map(totalLedger));
  }

  get hasCap(): boolean {
    return this.cap !== undefined || this.month !== undefined;
  }

  /** The host may have narrowed the tenant's models while the run was queued. */
  admit(run: ActiveRun): void {
    const { plan, progress } = run.row;
    const answering = rereads(plan.derivation) ? [] : plan.declaredModels;
    const judges = this.policy.judges(this.tenant);
    const model =
      this.forbidden([...answering, ...plan.hostJudgeModels]) ??
      progress.judging.candidates.find((judge) => !judges.includes(judge.model))?.model;
    if (model) run.stop({ reason: 'model-not-permitted', params: { model } });
  }

  spend(run: ActiveRun, role: keyof Usage, ledger: Ledger): void {
    if (ledger.length === 0) return;
    run.spend(role, ledger);
    if (this.cap) this.total = mergeLedgers(this.total, ledger);

    const forbidden = this.forbidden(ledger.map(({ model }) => model));
    if (forbidden) run.stop({ reason: 'model-not-permitted', params: { model: forbidden } });
    // What an abort cuts off says nothing of the calls that would follow.
    if (run.aborted.aborted) return;
    for (const cap of [this.cap, this.month?.cap]) {
      const model = cap && uncountedModel(cap.currency, ledger);
      if (model) run.stop({ reason: 'cost-unknown', params: { model } }, GRACE_MS);
    }
  }

  /** How many attempts the caps have room for, if each costs this much. So many `evaluations` may share the monthly cap. */
  attemptsCovered(dearest: Ledger, evaluations: number): number {
    const covered = ({ currency, amount }: Cap, spent: number): number =>
      uncountedModel(currency, dearest) || spent >= amount ? 0 : (amount - spent) / spentIn(currency, dearest);
    const { cap, month, total } = this;
    return Math.min(
      cap ? covered(cap, spentIn(cap.currency, total)) : Infinity,
      month ? covered(month.cap, month.spent) / evaluations : Infinity,
    );
  }

  /** Asked just before a call. A cap stops a run only here, so one that needs no more calls is completed. */
  stopAtCap(run: ActiveRun): void {
    const stop = this.capReached(run);
    if (stop) run.stop(stop, GRACE_MS);
  }

  /** Whether an attempt that is under way must make no further call. */
  holdsBack(run: ActiveRun): boolean {
    return run.row.stop?.reason === 'cost-unknown' || this.capReached(run) !== undefined;
  }

  /** From the recorder's last write. */
  learn(books: Books): void {
    this.month = this.monthlyCaps.standing(this.tenant, books);
  }

  private capReached({ row }: ActiveRun): Stop | undefined {
    const { cap, month, total } = this;
    if (cap && spentIn(cap.currency, total) >= cap.amount) return { reason: 'cost-cap' };
    if (!isReached(month)) return undefined;
    const callsModels =
      row.plan.declaredModels.length > 0 ||
      row.plan.asksJudge ||
      row.plan.hostJudgeModels.length > 0 ||
      totalLedger(row).length > 0;
    return callsModels ? { reason: 'monthly-cap' } : undefined;
  }

  private forbidden(models: string[]): string | undefined {
    return models.find((model) => !this.policy.permits(this.tenant, model));
  }
}
