import { z } from 'zod';
import { AuditHead } from './api/audit.ts';
import { Timestamp } from './api/common.ts';
import { Withdrawal } from './api/withdrawals.ts';
import { PeriodReport } from './period-report.ts';
import { Signature } from './signatures.ts';

// Signed files outlive this code. So whatever is added here is optional, and nothing is made stricter.

export const STATEMENT_FORMAT = 'etterprov-statement';

const Head = z.object({
  format: z.literal(STATEMENT_FORMAT),
  tenant: z.string(),
  signedAt: Timestamp,
  etterprovVersion: z.string(),
  audit: AuditHead,
});

const WithdrawalClaim = z.object({
  kind: z.literal('withdrawal'),
  service: z.string(),
  version: z.int(),
  specHash: z.string(),
  ...Withdrawal.shape,
});

const Claim = z.discriminatedUnion('kind', [WithdrawalClaim, PeriodReport]);
export type Claim = z.infer<typeof Claim>;

/** Something that a tenant says of a service, small enough to be signed whole. */
export const Statement = Head.and(Claim);
export type Statement = z.infer<typeof Statement>;

/** The signature is of the statement's RFC 8785 form. */
export const StatementFile = z.strictObject({ statement: z.unknown(), signature: Signature });

export interface SignedStatement {
  statement: Statement;
  signature: Signature;
}
