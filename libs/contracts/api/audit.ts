import { z } from 'zod';
import { Timestamp } from './common.ts';

const Hash = z.string().regex(/^[0-9a-f]{64}$/);

/** Why someone did something, in their own words. It stays in the audit log for good. */
export const AuditReason = z.string().trim().min(1).max(2000);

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
