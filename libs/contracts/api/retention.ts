import { z } from 'zod';
import { Label } from '../names.ts';
import { AuditReason } from './audit.ts';
import { QueryFlag, Timestamp } from './common.ts';
import { VersionNumber } from './test-sets.ts';

const MOST_DAYS = 36_500;

export const NewRetention = z.strictObject({
  days: z.int().min(1).max(MOST_DAYS).nullable().describe("How long a run's texts are kept. Null keeps them for good."),
  reason: AuditReason.optional(),
});
export type NewRetention = z.infer<typeof NewRetention>;

export const RetentionQuery = z.strictObject({
  days: z.coerce
    .number<string | number>()
    .int()
    .min(1)
    .max(MOST_DAYS)
    .optional()
    .describe('Counts runsDue as if this were the setting.'),
});
export type RetentionQuery = z.input<typeof RetentionQuery>;

export const RetentionView = z
  .object({
    days: z.int().nullable(),
    setBy: z.string().nullable(),
    setAt: Timestamp.nullable(),
    runsDue: z.int().describe('Runs that are past their time, and lose their texts within ten minutes.'),
  })
  .meta({ id: 'Retention' });
export type RetentionView = z.infer<typeof RetentionView>;

export const CaseToErase = z.strictObject({
  case: Label,
  version: VersionNumber.optional().describe('The newest that has a case with this id, unless one is named.'),
  thisWordingOnly: QueryFlag.default(false).describe(
    'Spares the other wordings that the case has had, as where it was rewritten into an unrelated one.',
  ),
});
export type CaseToErase = z.input<typeof CaseToErase>;

export const NewErasure = CaseToErase.extend({ reason: AuditReason });
export type NewErasure = z.input<typeof NewErasure>;

export const ErasureView = z
  .object({
    testSets: z.array(z.object({ testSet: z.string(), versions: z.array(z.int()) })).describe('Where the case stands.'),
    wordings: z.int().describe('How many different inputs it has had.'),
    runs: z.int().describe('Runs that have an attempt of it.'),
  })
  .meta({ id: 'Erasure' });
export type ErasureView = z.infer<typeof ErasureView>;

export const ErasurePreview = ErasureView.extend({
  cases: z.array(z.object({ id: z.string(), input: z.string() })).describe('Each id and first input that would go.'),
}).meta({ id: 'ErasurePreview' });
export type ErasurePreview = z.infer<typeof ErasurePreview>;

export const TextQuery = z.strictObject({
  text: z
    .string()
    .trim()
    .max(200)
    .regex(/([\p{L}\d][^\p{L}\d]*){3}/u, 'audit.text-too-short')
    .describe('A name or number, with at least three letters or digits. Letter case and spacing do not matter.'),
});
export type TextQuery = z.input<typeof TextQuery>;

export const NewTextErasure = TextQuery.extend({ reason: AuditReason });
export type NewTextErasure = z.input<typeof NewTextErasure>;

export const KeptText = z.object({
  kind: z.enum(['spec', 'gate', 'risk-note', 'reason', 'service-listing', 'test-set-listing', 'rubric', 'class']),
  name: z
    .string()
    .describe('The service, test set or rubric, or for a reason the number of its entry in the audit log.'),
});
export type KeptText = z.infer<typeof KeptText>;

const BeyondReach = {
  kept: z
    .array(KeptText)
    .describe('Where an erasure leaves it: in what evidence rests on, or in a title or description.'),
  leavesOutHoldout: z.boolean().describe('There are locked cases, which are not searched without view-holdout.'),
};

const Found = { testSet: z.string(), case: z.string(), excerpt: z.string() };

export const FoundTexts = z
  .object({
    cases: z.object({
      total: z.int(),
      items: z.array(z.object({ ...Found, versions: z.array(z.int()) })).describe('The first 100.'),
    }),
    answers: z
      .object({
        total: z.int(),
        items: z.array(z.object({ ...Found, run: z.uuid(), service: z.string() })).describe('The first 100.'),
      })
      .describe("A case's answers, traces and verdict texts in a run and those derived from it count as one."),
    material: z
      .object({
        total: z.int(),
        items: z
          .array(z.object({ kind: z.enum(['proposal', 'passage']), testSet: z.string(), excerpt: z.string() }))
          .describe('The first 100.'),
      })
      .describe('What cases are made from: proposals, and passages of documents.'),
    liveAnswers: z.object({
      total: z.int(),
      items: z.array(z.object({ service: z.string(), key: z.uuid(), excerpt: z.string() })).describe('The first 100.'),
    }),
    leavesOutLive: z
      .boolean()
      .describe(
        'There are live answers, which are not searched without view-live. An erasure reaches them all the same.',
      ),
    ...BeyondReach,
  })
  .meta({ id: 'FoundTexts' });
export type FoundTexts = z.infer<typeof FoundTexts>;

export const TextErasureView = z
  .object({
    cases: z.int(),
    answers: z.int(),
    material: z.int(),
    liveAnswers: z.int().optional().describe('Absent without view-live.'),
    ...BeyondReach,
  })
  .meta({ id: 'TextErasure' });
export type TextErasureView = z.infer<typeof TextErasureView>;

export const NewExpiry = z.strictObject({ reason: AuditReason.optional() });
export type NewExpiry = z.infer<typeof NewExpiry>;

export const ExpiryView = z
  .object({ runs: z.array(z.uuid()).describe('The run, and those that share its answers.'), erasedAt: Timestamp })
  .meta({ id: 'Expiry' });
export type ExpiryView = z.infer<typeof ExpiryView>;
