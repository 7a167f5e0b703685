import { z } from 'zod';
import { Answer } from '../answers.ts';
import { Expected, Input, Split } from '../cases.ts';
import { UsageSummary } from '../models.ts';
import { JsonObject, Label } from '../names.ts';
import { Reply } from '../pauses.ts';
import { CriterionResult, Found, Outcome, ScoreStatus, Vote } from '../scores.ts';
import { Id, PageQuery, Reason } from './common.ts';
import { Counts, OTHER_CLASS } from './runs.ts';

export const AttemptFilter = z.strictObject({
  outcome: Outcome.optional(),
  search: Label.optional().describe(
    "Plain text in the case's id, a question or an answer, whatever its letter case. It finds no case that is hidden from you.",
  ),
  tag: Label.optional(),
  language: Label.optional(),
  split: Split.optional(),
  label: Label.optional().describe('The class that the case expects.'),
  answered: Label.optional().describe(`The class that the answer names, or ${OTHER_CLASS}.`),
  panel: z
    .literal('disputed')
    .optional()
    .describe('Only attempts that one member of a panel passed and another failed.'),
});
export type AttemptFilter = z.infer<typeof AttemptFilter>;

export const AttemptQuery = PageQuery.extend({
  cursor: z
    .string()
    .regex(/^\d{1,9}-\d{1,9}$/)
    .optional(),
  case: Label.optional(),
  ...AttemptFilter.shape,
});
export type AttemptQuery = z.input<typeof AttemptQuery>;

export const AttemptCounts = Counts.extend({ total: z.int().describe('The sum of the others.') });
export type AttemptCounts = z.infer<typeof AttemptCounts>;

export const CaseInRun = z.strictObject({ case: Label });
export type CaseInRun = z.infer<typeof CaseInRun>;

export const NeighbourQuery = CaseInRun.extend(AttemptFilter.shape);
export type NeighbourQuery = z.infer<typeof NeighbourQuery>;

export const Neighbours = z
  .object({ previous: z.string().nullable(), next: z.string().nullable() })
  .describe('Ids of the nearest cases with an attempt that fits the filter. The named case need not fit it.');
export type Neighbours = z.infer<typeof Neighbours>;

export const LatestCase = z.object({
  testSet: z.string(),
  version: z.int().describe("The test set's latest."),
  state: z
    .enum(['unchanged', 'changed', 'removed', 'hidden'])
    .describe(
      'Since the run. changed is of what it asks or expects, and hidden is a holdout case that you may not see.',
    ),
  case: z.string().nullable().describe('Its id in that version. Null where it is removed or hidden.'),
  definedInCode: z.boolean().describe("The test set can be changed only in the host's code."),
});
export type LatestCase = z.infer<typeof LatestCase>;

export const ScoreView = z.object({
  evaluator: z.string(),
  step: z.int(),
  deciding: z.boolean(),
  status: ScoreStatus,
  value: z.number().optional(),
  passed: z.boolean().optional(),
  judge: z.object({ model: z.string(), servedModel: z.string().nullable(), simulated: z.boolean() }).optional(),
  reason: Reason.optional(),
  found: Found.optional().describe('What made a text check fail.'),
  criteria: z.array(CriterionResult).optional(),
  votes: z.array(Vote).optional().describe("Of a panel's members."),
});
export type ScoreView = z.infer<typeof ScoreView>;

export const AttemptView = z
  .object({
    case: z.string(),
    repetition: z.int(),
    split: Split,
    outcome: Outcome,
    hidden: z.boolean().describe('A holdout case whose content, answers and reasons you may not see.'),
    erased: z
      .enum(['case', 'answer'])
      .optional()
      .describe('What has lost its texts: the whole case, or what the service and the judge said.'),
    answeredIn: Id.optional().describe('For an answer that was carried over: the run in which the service gave it.'),
    input: Input.optional().describe('The last message that the case sends.'),
    output: z.string().optional().describe('Of the last step.'),
    setup: JsonObject.optional(),
    context: z.array(z.string()).optional(),
    steps: z
      .array(
        z.object({
          input: Input.optional(),
          reply: Reply.optional(),
          newSession: z.boolean().optional(),
          expected: Expected,
          answer: Answer.optional().describe('Absent for a step that was never answered.'),
        }),
      )
      .optional(),
    scores: z.array(ScoreView),
    error: Reason.optional(),
    invalidJudgeReplies: z.array(z.string()).optional(),
    servedModels: z.array(z.string()),
    timings: z.object({ answerMs: z.number(), scoringMs: z.number() }),
    usage: z.object({ answers: UsageSummary, judges: UsageSummary }).optional().describe('Only with view-usage.'),
  })
  .meta({ id: 'Attempt' });
export type AttemptView = z.infer<typeof AttemptView>;
