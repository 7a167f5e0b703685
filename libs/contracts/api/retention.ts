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
    'Spares other inputs that the id has had, as where it was used for an unrelated case.',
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

export const NewExpiry = z.strictObject({ reason: AuditReason.optional() });
export type NewExpiry = z.infer<typeof NewExpiry>;

export const ExpiryView = z
  .object({ runs: z.array(z.uuid()).describe('The run, and those that share its answers.'), erasedAt: Timestamp })
  .meta({ id: 'Expiry' });
export type ExpiryView = z.infer<typeof ExpiryView>;
