import { z } from 'zod';
import { Input } from '../cases.ts';
import { UsageSummary } from '../models.ts';
import { NamedRubric, Rubric, RubricFields } from '../rubrics.ts';
import { ScoreView } from './attempts.ts';
import { Timestamp } from './common.ts';

export const NewRubric = Rubric.safeExtend({
  basedOn: z
    .int()
    .min(0)
    .optional()
    .describe('The version that was edited, or 0 for a new rubric. Refused with 409 if there is a newer one.'),
});
export type NewRubric = z.input<typeof NewRubric>;

export const RubricView = NamedRubric.extend({ createdBy: z.string(), createdAt: Timestamp }).meta({ id: 'Rubric' });
export type RubricView = z.infer<typeof RubricView>;

export const RubricList = z.object({ items: z.array(RubricView).describe('The latest version of each, by name.') });
export type RubricList = z.infer<typeof RubricList>;

export const RubricDetails = RubricView.extend({
  testSets: z.array(z.string()).describe('Those whose latest version uses it.'),
  gatedServices: z.array(z.string()).describe('Those whose gate reads it. With any, a change needs manage-gates.'),
  earlier: z.array(RubricView).describe('The 20 versions before this one, newest first.'),
});
export type RubricDetails = z.infer<typeof RubricDetails>;

export const RubricExamples = z.object({
  items: z.array(RubricFields.extend({ rubric: z.string(), title: z.string() })),
});
export type RubricExamples = z.infer<typeof RubricExamples>;

export const NewRubricTrial = Rubric.safeExtend({
  answers: z
    .int()
    .min(1)
    .max(20)
    .default(10)
    .describe('How many answers to try it on. Each costs a call to the judge.'),
});
export type NewRubricTrial = z.input<typeof NewRubricTrial>;

export const RubricTrial = z
  .object({
    items: z.array(z.object({ case: z.string(), input: Input.optional(), output: z.string(), score: ScoreView })),
    usage: UsageSummary.optional().describe('Only with view-usage.'),
  })
  .meta({ id: 'RubricTrial' });
export type RubricTrial = z.infer<typeof RubricTrial>;
