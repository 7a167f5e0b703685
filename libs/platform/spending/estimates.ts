import { Injectable } from '@nestjs/common';
import { type EstimateView, type MaxCost, NewDerivedRun, NewEvaluation, parse } from '#contracts';
import { Database } from '#database';
import {
  asCounted,
  capWarnings,
  type ExpectedCalls,
  expectedLedger,
  expectedRanges,
  spentIn,
  sum,
  summariseUsage,
} from '#rules';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { Models, MonthlyCaps } from '../model-policy/index.ts';
import {
  CostCaps,
  Gatekeeper,
  mayBeConfirmed,
  modelsCalled,
  type PlannedEvaluation,
  Planner,
  totalLedger,
} from '../runs/index.ts';
import { endedRuns, expectedConcurrency } from './basis.ts';
import { asFresh, type Forecast, Forecaster } from './forecast.ts';
import { savingOf } from './saving.ts';

/** Says what a start would take, and starts nothing. */
@Injectable()
export class Estimates {
  constructor(
    private readonly database: Database,
    private readonly models: Models,
    private readonly planner: Planner,
    private readonly costCaps: CostCaps,
    private readonly monthlyCaps: MonthlyCaps,
    private readonly gatekeeper: Gatekeeper,
  ) {}

  /** Refuses what the start would, except that what a cap would refuse is in the result. */
  async ofEvaluation(caller: Caller, service: string, request: NewEvaluation): Promise<EstimateView> {
    demand(caller, 'view-usage');
    const asked = parse(NewEvaluation, request);
    return this.ofPlanned(
      caller,
      await this.planner.fresh(caller, service, { ...asked, stopEarly: false }),
      asked.maxCost,
    );
  }

  async ofDerivedRun(caller: Caller, from: string, request: NewDerivedRun): Promise<EstimateView> {
    demand(caller, 'view-usage');
    const asked = parse(NewDerivedRun, request);
    return this.ofPlanned(caller, await this.planner.derived(caller, from, asked), asked.maxCost);
  }

  /** For a tool, which checks the permission itself. `besides` are the calls that it makes outside its runs. */
  async ofPlanned(
    caller: Caller,
    planned: PlannedEvaluation,
    maxCost?: MaxCost | null,
    besides: ExpectedCalls[] = [],
  ): Promise<EstimateView> {
    const { service, runs, parent } = planned;
    const inTenant = this.database.forTenant(caller.tenant);
    const ended = await inTenant((transaction) => endedRuns(transaction, service));
    const concurrency = planned.concurrency ?? expectedConcurrency(ended);
    const forecaster = new Forecaster(inTenant, ended);
    const forecasts: Forecast[] = [];
    let confirmingRuns = 0;
    for (const [place, run] of runs.entries()) {
      const extras = run.positions
        ? undefined
        : await inTenant((transaction) => this.gatekeeper.extras(transaction, run, runs.slice(0, place)));
      forecasts.push(await forecaster.forecast(run, extras?.judgeCalls));
      if (!extras?.isConfirmed || !mayBeConfirmed(run)) continue;
      forecasts.push(await forecaster.forecast(asFresh(run)));
      confirmingRuns++;
    }
    const month = await inTenant((transaction) => this.monthlyCaps.read(transaction));

    const [answers, judges] = [forecasts.flatMap((each) => each.answers), forecasts.flatMap((each) => each.judges)];
    const callsIn = (some: ExpectedCalls[]): number => summariseUsage(expectedLedger(some, this.models.priceOf)).calls;
    const expected = [...answers, ...judges, ...besides];
    const ledger = expectedLedger(expected, this.models.priceOf);
    const { cost, costs } = summariseUsage(ledger);
    const ranges = expectedRanges(expected, this.models.priceOf);
    const before = parent ? totalLedger(parent) : [];
    const cap = this.costCaps.capFor(caller, planned, maxCost);
    const left = month && { ...month.cap, amount: Math.max(0, month.cap.amount - month.spent) };
    const refusals = this.costCaps.refusals(planned, cap, month);
    const warnings = [
      ...capWarnings('cost-cap', cap && { ...cap, amount: cap.amount - spentIn(cap.currency, before) }, costs, ranges),
      ...capWarnings('monthly-cap', left, costs, ranges),
    ];
    const attempts = sum(forecasts.map((each) => each.attempts));
    const busy = forecasts.flatMap(({ busyMs }) => busyMs ?? []);
    const called = new Set([...modelsCalled(planned), ...ledger.map(({ model }) => model)]);
    return {
      attempts,
      confirmingRuns,
      saving: await savingOf(caller, forecaster, runs, this.models.priceOf),
      calls: { answers: callsIn(answers), judges: callsIn(judges) },
      durationMs: busy.length > 0 ? Math.round(sum(busy) / Math.max(1, Math.min(concurrency, attempts))) : null,
      cost,
      costs,
      ranges,
      unpricedModels: [...called].filter((model) => !this.models.priceOf(model)),
      basedOn: [...new Set(forecasts.flatMap(({ basis }) => basis ?? []))],
      rough: forecasts.some(({ rough }) => rough),
      currency: this.costCaps.currencyOf(planned) ?? null,
      spentBefore: summariseUsage(asCounted(before)).cost,
      maxCost: cap ?? null,
      leftThisMonth: left ?? null,
      refusals: refusals.map((reason) => reasonFor(caller, reason)),
      warnings: refusals.length > 0 ? [] : warnings.map((reason) => reasonFor(caller, reason)),
    };
  }
}
