import { z } from 'zod';
import { AuditReason } from './audit.ts';
import { Timestamp } from './common.ts';

export const NewWithdrawal = z.strictObject({ reason: AuditReason });
export type NewWithdrawal = z.infer<typeof NewWithdrawal>;

export const Withdrawal = z.object({ reason: z.string(), withdrawnBy: z.string(), withdrawnAt: Timestamp });
export type Withdrawal = z.infer<typeof Withdrawal>;
