import { z } from 'zod';
import { EventType } from '../webhooks.ts';
import { Reason, Timestamp } from './common.ts';

export const WebhookView = z.object({
  name: z.string(),
  events: z.array(EventType),
  waiting: z.int().describe('Events that have not been delivered yet.'),
  givenUp: z.int().describe('Events of the last 30 days that were never delivered.'),
  lastDeliveredAt: Timestamp.nullable(),
  failure: z
    .object({ at: Timestamp, reason: Reason })
    .nullable()
    .describe('The latest failed try of an event that still waits, or that nothing has been delivered after.'),
});
export type WebhookView = z.infer<typeof WebhookView>;

export const WebhookList = z.object({ items: z.array(WebhookView) }).meta({ id: 'Webhooks' });
export type WebhookList = z.infer<typeof WebhookList>;
