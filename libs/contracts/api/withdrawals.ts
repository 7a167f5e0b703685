import { z } from 'zod';
import { Timestamp } from './common.ts';

export const Withdrawal = z.object({ reason: z.string(), withdrawnBy: z.string(), withdrawnAt: Timestamp });
export type Withdrawal = z.infer<typeof Withdrawal>;
