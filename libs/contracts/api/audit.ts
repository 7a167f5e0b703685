import { z } from 'zod';
import { LANGUAGES } from '#i18n';
import { Label, Name } from '../names.ts';
import { Moment, NumberCursor, PageQuery, Reason, Timestamp } from './common.ts';

const Hash = z.string().regex(/^[0-9a-f]{64}$/);

/** A Norwegian identity number. Its check digits are ignored, since a mistyped number reveals as much. */
const IDENTITY_NUMBER = /(?<![\w/-])\d\d[ .]?\d\d[ .]?\d\d[\s.-]?\d{3} ?\d\d(?![\w/-])/;

/** Why someone did something, in their own words. It stays in the audit log for good. */
export const AuditReason = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .refine((reason) => !IDENTITY_NUMBER.test(reason), 'audit.reason-has-identity-number');

export const AuditHead = z
  .object({ seq: z.int().min(0), hash: Hash })
  .describe('The newest entry of a chain. An empty one has number 0, and a hash of zeros.');
export type AuditHead = z.infer<typeof AuditHead>;

/** One link of the chain, as it is exported. */
export const AuditEntry = z.strictObject({
  tenant: z.string(),
  seq: z.int().min(1),
  at: Timestamp,
  actor: z.string(),
  action: z.string(),
  subject: z.record(z.string(), z.union([z.string(), z.number()])),
  reason: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
  previous: Hash,
  hash: Hash.describe('SHA-256 of the RFC 8785 form of the other members.'),
});
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditEntryView = z
  .object({ ...AuditEntry.shape, description: z.string().describe("The action, in the request's language.") })
  .meta({ id: 'AuditEntry' });
export type AuditEntryView = z.infer<typeof AuditEntryView>;

export const AuditFilter = z
  .strictObject({
    action: Label,
    actor: Label,
    actorContains: Label.describe('A part of the name, in any letter case.'),
    service: Name.describe('With what was done to the test sets that it has had.'),
    testSet: Name,
    run: z.uuid().toLowerCase(),
    from: Moment.describe('At or after this time.'),
    before: Moment,
  })
  .partial();
export type AuditFilter = z.infer<typeof AuditFilter>;

export const AuditQuery = PageQuery.extend({ ...AuditFilter.shape, cursor: NumberCursor.optional() });
export type AuditQuery = z.input<typeof AuditQuery>;

export const AuditExportQuery = AuditFilter.extend({
  format: z.enum(['jsonl', 'xlsx', 'csv']).default('jsonl').describe('Only jsonl with no filter can be verified.'),
  language: z.enum(LANGUAGES).optional(),
});
export type AuditExportQuery = z.input<typeof AuditExportQuery>;

export const WrittenHead = z.string().regex(/^[1-9]\d{0,8}:[0-9a-f]{64}$/, 'input.audit-head');

export const VerificationQuery = z.strictObject({
  head: WrittenHead.optional().describe('An entry that the chain must hold, as number:hash, from an earlier time.'),
});
export type VerificationQuery = z.infer<typeof VerificationQuery>;

export const AuditVerification = z
  .object({
    intact: z.boolean(),
    head: AuditHead.describe('The last entry that was found to be in order.'),
    brokenAt: z.int().nullable().describe('The number of the first entry that is missing or wrong.'),
    finding: Reason,
  })
  .meta({ id: 'AuditVerification' });
export type AuditVerification = z.infer<typeof AuditVerification>;
