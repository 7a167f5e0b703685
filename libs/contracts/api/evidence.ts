import { z } from 'zod';
import { LANGUAGES } from '#i18n';
import { KeyId, PublicKey } from '../signatures.ts';
import { AuditHead } from './audit.ts';
import { Id, Reason, Timestamp } from './common.ts';
import { Carried, Counts } from './runs.ts';

export const EvidenceFormat = z.enum(['json', 'html']);
export type EvidenceFormat = z.infer<typeof EvidenceFormat>;

export const EvidenceQuery = z.strictObject({
  format: EvidenceFormat.default('json').describe('The signed file, or the report.'),
  texts: z
    .enum(['permitted', 'none'])
    .default('permitted')
    .describe('Whether to attach the cases, answers and assessments that the caller may see.'),
  language: z.enum(LANGUAGES).optional().describe("Of the report. The request's language by default."),
});
export type EvidenceQuery = z.input<typeof EvidenceQuery>;

export const StatementQuery = EvidenceQuery.omit({ texts: true });
export type StatementQuery = z.input<typeof StatementQuery>;

const Day = z.iso.date({ error: 'input.day', abort: true }).regex(/^[2-9]/, 'input.day');

export const PeriodQuery = StatementQuery.extend({
  from: Day.optional().describe('The first day, in UTC. By default, the period has 30 days.'),
  to: Day.optional().describe('The last day, in UTC. Today by default, and at the latest.'),
});
export type PeriodQuery = z.input<typeof PeriodQuery>;

export const EvidenceRunOutline = z.object({
  id: Id,
  role: z.enum(['candidate', 'baseline']).describe('Of this version, or of the one that it was compared with.'),
  testSet: z.string(),
  testSetVersion: z.int(),
  stopped: z.boolean(),
  carried: Carried.optional(),
  counts: Counts.describe('Of the attempts that the gate read.'),
  judges: z.array(z.object({ model: z.string(), simulated: z.boolean() })),
  endedAt: Timestamp.nullable(),
});
export type EvidenceRunOutline = z.infer<typeof EvidenceRunOutline>;

export const EvidenceOutline = z
  .object({ keyId: KeyId, signedAt: Timestamp, audit: AuditHead, runs: z.array(EvidenceRunOutline) })
  .meta({ id: 'EvidenceOutline' });
export type EvidenceOutline = z.infer<typeof EvidenceOutline>;

export const EvidenceStatus = z
  .enum(['verified', 'key-unchecked', 'unexpected-key', 'invalid', 'withdrawn'])
  .describe(
    'Only verified says that the file is whole, that an expected key signed it, and that it holds no withdrawal.',
  );
export type EvidenceStatus = z.infer<typeof EvidenceStatus>;

export const EvidenceVerification = z
  .object({
    status: EvidenceStatus,
    keyId: KeyId.nullable().describe('Null where the signature does not hold.'),
    problems: z.array(Reason).describe('The first 20, each with its place in the file.'),
  })
  .meta({ id: 'EvidenceVerification' });
export type EvidenceVerification = z.infer<typeof EvidenceVerification>;

export const SigningKeyList = z
  .object({
    items: z
      .array(
        z.object({
          id: KeyId,
          publicKey: PublicKey,
          current: z.boolean().describe('It signs what is published now.'),
          origin: z.enum(['generated', 'host']),
          firstSeenAt: Timestamp,
        }),
      )
      .describe('Every key that the installation has had, newest first.'),
  })
  .meta({ id: 'SigningKeys' });
export type SigningKeyList = z.infer<typeof SigningKeyList>;
