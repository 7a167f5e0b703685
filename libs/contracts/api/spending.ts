import { z } from 'zod';
import { Cost, UsageSummary } from '../models.ts';
import { Cap } from '../tenant-policy.ts';
import { Id, Reason } from './common.ts';

export const Month = z.string().regex(/^[2-9]\d{3}-(0[1-9]|1[0-2])$/, 'input.month');

export const Purpose = z.enum(['answers', 'judges', 'proposals', 'diagnostics']);
export type Purpose = z.infer<typeof Purpose>;

export const MonthlyCapView = z
  .object({
    cap: Cap.nullable().describe('The one in force: the tenant’s own, or else the ceiling.'),
    own: Cap.nullable(),
    ceiling: Cap.nullable().describe('Set by the host.'),
    spent: z.number().nullable().describe('This month, in the currency of the cap in force.'),
    cutOff: z.number().nullable().describe('The part of `spent` that is an estimate for calls that were cut off.'),
    currencies: z.array(z.string()).describe('Those that the tenant’s models are priced in.'),
    unpricedModels: z.array(z.string()).describe('The tenant’s models that cannot be used under a cap.'),
  })
  .meta({ id: 'MonthlyCap' });
export type MonthlyCapView = z.infer<typeof MonthlyCapView>;

export const NewMonthlyCap = z.strictObject({ cap: Cap.nullable().describe('Null leaves only the host’s ceiling.') });
export type NewMonthlyCap = z.infer<typeof NewMonthlyCap>;

export const UsageQuery = z.strictObject({
  month: Month.optional().describe('A calendar month in UTC, as 2027-01. The present one by default.'),
});
export type UsageQuery = z.infer<typeof UsageQuery>;

export const UsageView = z
  .object({
    month: z.string(),
    presentMonth: z.string(),
    total: UsageSummary,
    services: z.array(
      z.object({ service: z.string().nullable().describe('Null for calls that serve none.'), usage: UsageSummary }),
    ),
    models: z.array(z.object({ model: z.string(), usage: UsageSummary })),
    lines: z.array(
      z.object({ service: z.string().nullable(), model: z.string(), purpose: Purpose, usage: UsageSummary }),
    ),
    months: z.array(z.object({ month: z.string(), usage: UsageSummary })).describe('All with any calls, newest first.'),
    monthlyCap: MonthlyCapView,
  })
  .meta({ id: 'Usage' });
export type UsageView = z.infer<typeof UsageView>;

export const CostRange = z.object({ currency: z.string(), low: z.number(), high: z.number() });
export type CostRange = z.infer<typeof CostRange>;

export const RevisedEstimate = CostRange.extend({
  amount: z.number().describe('The most likely cost in all, with what is spent already.'),
  partial: z.boolean().describe('Calls of unknown cost are left out.'),
  warnings: z.array(Reason).describe('That it is expected to reach its cost cap.'),
}).meta({ id: 'RevisedEstimate' });
export type RevisedEstimate = z.infer<typeof RevisedEstimate>;

export const EstimateView = z
  .object({
    attempts: z.int().describe('Those that are left to make.'),
    confirmingRuns: z.int().describe('Runs that the gate may add to confirm a pass. The figures include them.'),
    saving: z
      .object({
        answers: z.int().describe('Attempts for which the service is not called.'),
        calls: z.int(),
        cost: Cost.nullable(),
        notices: z.array(Reason).describe('Why a test set has nothing to carry over.'),
      })
      .optional()
      .describe('With onlyChanged: what is saved against running every case. The other figures are what is left.'),
    calls: z.object({ answers: z.int(), judges: z.int() }).describe('To models.'),
    durationMs: z.number().nullable().describe('Null until the service has been run.'),
    cost: Cost.nullable().describe('The most likely one. Null where it is unknown, or in more than one currency.'),
    costs: z.array(Cost).describe('One for each currency.'),
    ranges: z
      .array(CostRange)
      .describe('One for each currency. Its ends are equal where a run like this one is measured.'),
    unpricedModels: z.array(z.string()),
    basedOn: z.array(Id).describe('The earlier runs that it is worked out from.'),
    rough: z.boolean().describe('No earlier run has measured the answers, or the verdicts.'),
    currency: z.string().nullable().describe('The one that a cap on this run would be in.'),
    spentBefore: Cost.nullable().describe(
      'By the runs that this one is derived from. It counts towards the run’s cap, and holds the estimates for calls that were cut off.',
    ),
    maxCost: Cap.nullable(),
    leftThisMonth: Cap.nullable().describe('Under the monthly cap, where there is one.'),
    refusals: z.array(Reason).describe('Why a cap would keep it from starting.'),
    warnings: z.array(Reason).describe('The caps that it is expected to reach, or may reach within its range.'),
  })
  .meta({ id: 'Estimate' });
export type EstimateView = z.infer<typeof EstimateView>;
