import { z } from 'zod';
import { LANGUAGES } from '#i18n';
import { Name } from './names.ts';
import { OwnProxy } from './proxies.ts';

export const EventType = z.enum([
  'alarm-raised',
  'run-finished',
  'version-published',
  'gate-overridden',
  'version-withdrawn',
]);
export type EventType = z.infer<typeof EventType>;

export const WebAddress = z
  .string()
  .trim()
  .refine((text) => /^https?:\/\//i.test(text) && URL.canParse(text), 'input.web-address');

/** As Standard Webhooks has it: 24 to 64 bytes, in base64. */
const SECRET = /^whsec_(?:[A-Za-z\d+/]{4}){8,21}(?:[A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

export const WebhookSettings = z.strictObject({
  /** A secret too, since whoever has a chat's address can post there. */
  url: WebAddress,
  secret: z.string().trim().regex(SECRET, 'input.webhook-secret').optional(),
  /** It has no default, so that nobody's events go to an address by oversight. */
  tenants: z.union([z.literal('all'), z.array(Name).min(1)]),
  events: z.array(EventType).min(1).default(EventType.options),
  /** `chat` suits Teams and Slack. */
  format: z.enum(['standard', 'chat']).default('standard'),
  language: z.enum(LANGUAGES).optional(),
  proxy: OwnProxy.optional(),
});
export type WebhookSettings = z.infer<typeof WebhookSettings>;

/** A chat checks no signature, so only it may go without. */
export const SignedWebhook = WebhookSettings.refine(
  ({ format, secret }) => format === 'chat' || secret !== undefined,
  'input.needs-secret',
);
