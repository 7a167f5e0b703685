import { z } from 'zod';
import { AlarmKind } from './alarm-kinds.ts';
import { AuditReason } from './audit.ts';
import { Id, QueryFlag, Reason, Timestamp } from './common.ts';
import { NumberQuery } from './test-sets.ts';

export const AlarmView = z
  .object({
    id: Id,
    service: z.string(),
    kind: AlarmKind,
    source: z.enum(['tests', 'live']),
    message: z.string().describe("What is wrong and by how much, in the request's language."),
    reasons: z.array(Reason),
    version: z.int().optional(),
    testSet: z.string().optional(),
    rate: z
      .object({ was: z.number(), now: z.number(), n: z.int().describe('The cases or answers behind it.') })
      .optional()
      .describe('The rate that it was published on or has to hold, and what has been seen since it fell.'),
    runs: z.array(Id).describe('The scheduled runs behind it.'),
    baselineRun: Id.optional(),
    hasAnswers: z.boolean().describe('There are live answers behind it, which their list gives for ?alarm=.'),
    simulated: z.boolean(),
    since: Timestamp.describe('When the trouble began, as far as can be told.'),
    raisedAt: Timestamp,
    endedAt: Timestamp.nullable().describe('When it was seen to be over, or its version or settings were replaced.'),
    acknowledgement: z.object({ by: z.string(), at: Timestamp, reason: z.string() }).nullable(),
  })
  .meta({ id: 'Alarm' });
export type AlarmView = z.infer<typeof AlarmView>;

export const AlarmQuery = NumberQuery.extend({
  needsAttention: QueryFlag.default(false).describe('Only those that are not acknowledged, or not over.'),
});
export type AlarmQuery = z.input<typeof AlarmQuery>;

export const NewAcknowledgement = z.strictObject({ reason: AuditReason });
export type NewAcknowledgement = z.infer<typeof NewAcknowledgement>;
