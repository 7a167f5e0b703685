import { z } from 'zod';
import { Input, Split } from '../cases.ts';
import { Interval } from '../metrics.ts';
import { Cost } from '../models.ts';
import { SpecHash } from '../names.ts';
import { Id, NumberCursor, PageQuery, Reason } from './common.ts';

/** Worst first. */
export const CaseChange = z.enum(['regressed', 'incomplete', 'notComparable', 'improved', 'unchanged']);
export type CaseChange = z.infer<typeof CaseChange>;

export const Difference = z.enum([
  'service',
  'environment',
  'test-set',
  'added',
  'removed',
  'case',
  'reference',
  'judge',
]);
export type Difference = z.infer<typeof Difference>;

export const Conclusion = z.enum(['better', 'worse', 'within-uncertainty', 'nothing-shared']);
export type Conclusion = z.infer<typeof Conclusion>;

export const ComparisonQuery = PageQuery.extend({
  baseline: Id.optional().describe("The published version's latest completed run, unless one is named."),
  change: CaseChange.optional(),
  cursor: NumberCursor.optional(),
});
export type ComparisonQuery = z.input<typeof ComparisonQuery>;

export const MetricChange = Interval.extend({
  n: z.int().describe('Comparable cases with every result on both sides. A group counts once.'),
  baseline: z.number().nullable(),
  candidate: z.number().nullable(),
  conclusion: Conclusion,
});
export type MetricChange = z.infer<typeof MetricChange>;

const Tally = z.object({ passed: z.int(), scored: z.int(), total: z.int() });

export const CaseComparison = z.object({
  case: z.string(),
  split: Split,
  change: CaseChange,
  baseline: Tally.nullable(),
  candidate: Tally.nullable(),
  differences: z.array(Reason).describe('Why it is not comparable.'),
  erased: z.boolean().optional().describe('The case has lost its texts.'),
  input: Input.optional().describe('Of its last step. Absent for a holdout case without view-holdout.'),
});
export type CaseComparison = z.infer<typeof CaseComparison>;

const Side = z.object({
  run: Id,
  specHash: SpecHash,
  version: z.int().nullable().describe('Null for a spec that was never published.'),
  withdrawn: z.boolean().optional().describe('True where that version is withdrawn.'),
});

export const ComparisonView = z
  .object({
    baseline: Side,
    candidate: Side,
    metrics: z.record(z.string(), MetricChange.extend({ message: z.string() })).describe('Candidate minus baseline.'),
    counts: z.record(CaseChange, z.int()),
    answerMs: z
      .object({ baseline: z.number(), candidate: z.number(), change: z.number() })
      .describe('The mean for an attempt.'),
    cost: z
      .object({
        baseline: Cost.nullable(),
        candidate: Cost.nullable(),
        changePerAttempt: Cost.nullable().describe('Null unless both are whole, and in one currency.'),
      })
      .optional()
      .describe('Only with view-usage.'),
    notices: z.array(Reason).describe('That the two runs had different served models, or scoring rules.'),
    caveat: Reason,
    cases: z.array(CaseComparison).describe('A page of them, worst first.'),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: 'Comparison' });
export type ComparisonView = z.infer<typeof ComparisonView>;
