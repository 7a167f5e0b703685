import { z } from 'zod';
import type { Message } from '#i18n';

export const Outcome = z.enum(['passed', 'failed', 'unscored', 'errored', 'cancelled']);
export type Outcome = z.infer<typeof Outcome>;

export const ScoreStatus = z.enum(['scored', 'not-applicable', 'pending', 'failed', 'missing']);
export type ScoreStatus = z.infer<typeof ScoreStatus>;

export const Verdict = z.enum(['pass', 'fail', 'unsure']);
export type Verdict = z.infer<typeof Verdict>;

export const Support = z.enum(['supported', 'contradicted', 'unsupported']);
export type Support = z.infer<typeof Support>;

export const Found = z.object({
  text: z.string().describe('As the service wrote it.'),
  start: z
    .int()
    .optional()
    .describe("In UTF-16 units of the step's output. Absent where it stands outside the output."),
});
export type Found = z.infer<typeof Found>;

/** The verdict on a criterion, or on a claim that the answer makes. */
export const CriterionResult = z.object({
  criterion: z.string(),
  verdict: Verdict,
  explanation: z.string(),
  /** Present only if it really occurs in the answer. */
  quote: z.string().optional(),
  grade: z.int().optional().describe('From 1 to 5.'),
  level: z.object({ given: z.int(), of: z.int() }).optional().describe("On a rubric's scale."),
  support: Support.optional().describe('Present for a claim: what the judge says that the passages do.'),
  evidence: z
    .object({ passage: z.int().describe("Its index among the step's passages."), text: z.string(), start: z.int() })
    .optional()
    .describe('The words that bear a claim out, or contradict it. Present only if they really occur in a passage.'),
});
export type CriterionResult = z.infer<typeof CriterionResult>;

export const Vote = z.object({
  model: z.string(),
  verdict: z.enum(['pass', 'fail', 'none']).describe('none: it was unsure, or gave no valid verdict.'),
});
export type Vote = z.infer<typeof Vote>;

export const PanelFigures = z.object({
  judged: z.int().describe('Attempts that the panel voted on.'),
  disputed: z.int().describe('Of those, the ones that one member passed and another failed.'),
  members: z.array(z.object({ model: z.string(), outvoted: z.int(), withoutVerdict: z.int() })),
});
export type PanelFigures = z.infer<typeof PanelFigures>;

export interface JudgeTry<Reply = string> {
  model: string;
  servedModel?: string;
  reply?: Reply;
  reasoning?: string;
  /** Why it gave no verdict. */
  problem?: Message;
  /** The run in which the judge gave this reply, where it was not asked again. */
  reusedFrom?: string;
}

/** The requests to judges about one step, and their replies. Only a digest of the message is kept. */
export interface JudgeExchange<Reply = string> {
  evaluators: string[];
  /** The digest of the message that was sent. */
  digest: string;
  tries: JudgeTry<Reply>[];
}

/** The class that a case expects, and the one that the answer names. That is absent if it is none of the test set's. */
export const Classes = z.object({ expected: z.string(), given: z.string() }).partial();
export type Classes = z.infer<typeof Classes>;

/** What an evaluator made of an answer. `failed` means that the evaluator failed, never that the answer did. */
export type Finding = {
  reason?: Message;
  /** What made a text check fail. */
  found?: Found;
  criteria?: CriterionResult[];
  classes?: Classes;
  /** What the judge was asked, and how it replied. Stored attempts and evidence files hold it under this name. */
  hearing?: JudgeExchange;
  votes?: Vote[];
  /** One member of the panel passed it, and another failed it. */
  disputed?: true;
} & (
  | {
      status: 'scored';
      /** From 0 to 1, where 1 is best. */
      value: number;
      /** Absent for a measure, which has no threshold. */
      passed?: boolean;
    }
  | { status: Exclude<ScoreStatus, 'scored'> }
);

export type Score = Finding & {
  evaluator: string;
  /** Counted from 1. */
  step: number;
  deciding: boolean;
  /** The id, within the run, of the judge that gave it. */
  judge?: string;
};
