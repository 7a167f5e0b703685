import { z } from 'zod';
import { areDistinct, Name, SpecHash } from '../names.ts';
import { RunState } from '../run-states.ts';
import { Id, PageQuery, Timestamp } from './common.ts';
import { Counts, RunSettings, RunSummary, TestSetChoice } from './runs.ts';

export const NewEvaluation = RunSettings.extend({
  testSets: z
    .array(TestSetChoice)
    .min(1)
    .max(100)
    .refine((choices) => areDistinct(choices.map(({ testSet }) => testSet)), 'input.repeated')
    .optional()
    .describe("All of the service's test sets by default."),
});
export type NewEvaluation = z.input<typeof NewEvaluation>;

export const EvaluationQuery = PageQuery.extend({ cursor: Id.optional(), service: Name.optional() });
export type EvaluationQuery = z.input<typeof EvaluationQuery>;

export const EvaluationView = z
  .object({
    id: Id,
    service: z.string(),
    specHash: SpecHash,
    environment: z.string(),
    state: RunState.describe('Final once every run is, and completed only if every run is.'),
    counts: Counts,
    runs: z.array(RunSummary),
    startedBy: z.string(),
    createdAt: Timestamp,
  })
  .meta({ id: 'Evaluation' });
export type EvaluationView = z.infer<typeof EvaluationView>;
