import { Injectable } from '@nestjs/common';
import { type EstimateView, EtterprovError, type TaskSettings } from '#contracts';
import { Database } from '#database';
import type { Message } from '#i18n';
import { capWarnings, expectedLedger, expectedRanges, summariseUsage, unknownModels, whyUncountable } from '#rules';
import { type Caller, demand, reasonFor } from '../../access/index.ts';
import { MeteredCalls, ModelPolicy, Models, MonthlyCaps } from '../../model-policy/index.ts';
import type { TaskPlan } from './entities.ts';
import type { Work } from './work.ts';

/** A model that reasons first may write several times what it answers. */
const OUTPUT_RANGE = { low: 0.5, high: 4 };

/** Freezes what a task will do and says what it would take, before anything is spent. */
@Injectable()
export class TaskPlanner {
  constructor(
    private readonly database: Database,
    private readonly models: Models,
    private readonly policy: ModelPolicy,
    private readonly calls: MeteredCalls,
    private readonly monthlyCaps: MonthlyCaps,
  ) {}

  plan(caller: Caller, testSet: string, { model: asked, maxCost }: TaskSettings, { items }: Work): TaskPlan {
    const offered = this.policy.models(caller.tenant);
    const judges = this.policy.judges(caller.tenant);
    const model = asked ?? offered.find((each) => !judges.includes(each)) ?? offered[0];
    if (!model) throw cannotPropose(testSet, [{ code: 'proposals.refusal.no-model' }]);
    const forbidden = this.policy.problemsWith(caller.tenant, [model]);
    if (!offered.includes(model))
      throw cannotPropose(testSet, forbidden.length > 0 ? forbidden : unknownModels(offered, [model]));

    const plan = { model, simulated: this.models.isSimulated(model), calls: items.length };
    if (!maxCost) return plan;
    // Whether a cap stops a task tells its cost.
    demand(caller, 'view-usage');
    const currency = maxCost.currency ?? this.models.priceOf(model)?.currency;
    if (!currency) throw cannotPropose(testSet, whyUncountable(currency, [model], this.models.priceOf));
    return { ...plan, maxCost: { amount: maxCost.amount, currency } };
  }

  /** Why a cap would keep it from starting. */
  async refusals(tenant: string, { model, maxCost }: TaskPlan): Promise<Message[]> {
    const uncountable = maxCost ? whyUncountable(maxCost.currency, [model], this.models.priceOf) : [];
    return uncountable.length > 0 ? uncountable : this.calls.refusals(tenant, [model]);
  }

  async estimate(caller: Caller, plan: TaskPlan, { each }: Work): Promise<EstimateView> {
    const { model, calls, maxCost } = plan;
    const { priceOf } = this.models;
    const [low, high] = [OUTPUT_RANGE.low, OUTPUT_RANGE.high].map((times) => ({
      ...each,
      output: each.output * times,
    }));
    const expected = [{ model, calls, each, low, high }];
    const { cost, costs } = summariseUsage(expectedLedger(expected, priceOf));
    const ranges = expectedRanges(expected, priceOf);
    const month = await this.database.inTenant(caller.tenant, (transaction) => this.monthlyCaps.read(transaction));
    const left = month && { ...month.cap, amount: Math.max(0, month.cap.amount - month.spent) };
    const refusals = await this.refusals(caller.tenant, plan);
    const warnings = (['cost-cap', 'monthly-cap'] as const)
      .filter((cap) => capWarnings(cap, cap === 'cost-cap' ? maxCost : left, costs, ranges).length > 0)
      .map((cap): Message => ({ code: `proposals.may-reach.${cap}` }));
    return {
      attempts: calls,
      confirmingRuns: 0,
      calls: { answers: calls, judges: 0 },
      durationMs: null,
      cost,
      costs,
      ranges,
      unpricedModels: priceOf(model) ? [] : [model],
      basedOn: [],
      rough: true,
      currency: priceOf(model)?.currency ?? null,
      spentBefore: null,
      maxCost: maxCost ?? null,
      leftThisMonth: left ?? null,
      refusals: refusals.map((reason) => reasonFor(caller, reason)),
      warnings: refusals.length > 0 ? [] : warnings.map((reason) => reasonFor(caller, reason)),
    };
  }
}

export function cannotPropose(testSet: string, reasons: Message[]): EtterprovError {
  return new EtterprovError('cannot-propose', { testSet }, reasons);
}
