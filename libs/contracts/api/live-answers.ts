import { z } from 'zod';
import { Answer } from '../answers.ts';
import { Input } from '../cases.ts';
import { Label } from '../names.ts';
import { ScoreView } from './attempts.ts';
import { Id, Moment, PageQuery, QueryFlag, Timestamp } from './common.ts';

const MOST_LIVE_ANSWERS = 1000;

/** Clients in many languages write null for what they lack. */
export const LiveAnswer = z.strictObject({
  id: z.union([Label, z.int()]).describe('Yours. An answer that is sent again counts once, and may bring feedback.'),
  input: Input,
  output: z.string(),
  sources: Answer.shape.sources.unwrap().nullish().describe('Each an id, or a passage with its text.'),
  model: Label.nullish().describe('The model that answered. Its kin do not judge.'),
  refused: z.boolean().nullish(),
  language: Label.toLowerCase().nullish().describe('That the answer should be in.'),
  at: Moment.nullish().describe('When it was given. Now by default.'),
  feedback: z.strictObject({ helpful: z.boolean(), comment: z.string().nullish() }).nullish(),
  simulated: z.boolean().nullish().describe('It is made up, and is marked so wherever it counts.'),
});
export type LiveAnswer = z.infer<typeof LiveAnswer>;

export const NewLiveAnswers = z.strictObject({ answers: z.array(LiveAnswer).max(MOST_LIVE_ANSWERS) });
export type NewLiveAnswers = z.input<typeof NewLiveAnswers>;

export const TakenAnswers = z
  .object({
    received: z.int(),
    kept: z.int().describe('Those that are sampled or have feedback, also if they were sent before.'),
    tooOld: z.int().describe('Left out, since their texts would be due for deletion.'),
  })
  .meta({ id: 'TakenAnswers' });
export type TakenAnswers = z.infer<typeof TakenAnswers>;

export const LiveOutcome = z.enum(['waiting', 'passed', 'failed', 'unscored', 'not-sampled']);
export type LiveOutcome = z.infer<typeof LiveOutcome>;

export const LiveAnswerQuery = PageQuery.extend({
  cursor: z
    .string()
    .regex(/^\d{1,15}$/)
    .optional(),
  outcome: LiveOutcome.optional(),
  helpful: QueryFlag.optional(),
  alarm: Id.optional().describe('Only the answers behind this alarm.'),
});
export type LiveAnswerQuery = z.input<typeof LiveAnswerQuery>;

export const LiveAnswerView = z
  .object({
    key: Id.describe('Ours.'),
    id: z.string().describe("The sender's."),
    at: Timestamp,
    input: Input,
    output: z.string(),
    sources: Answer.shape.sources,
    model: z.string().optional(),
    feedback: z.object({ helpful: z.boolean(), comment: z.string().optional() }).optional(),
    outcome: LiveOutcome.describe('One that is kept only for its feedback is not scored, and enters no rate.'),
    scores: z.array(ScoreView),
    simulated: z.boolean(),
  })
  .meta({ id: 'LiveAnswer', description: 'Its texts are masked.' });
export type LiveAnswerView = z.infer<typeof LiveAnswerView>;
