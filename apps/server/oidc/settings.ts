import { z } from 'zod';
import { Name, Permission } from '#contracts';
import { isLoopback } from '../http/loopback.ts';

const Text = z.string().trim().min(1);

const SafeUrl = z.url({ protocol: /^https?$/, abort: true }).refine((url) => {
  const { protocol, hostname } = new URL(url);
  return protocol === 'https:' || isLoopback(hostname.replace(/^\[|\]$/g, ''));
}, 'input.needs-https');

/** These let in every Microsoft directory, and the administrator of any can give its users whatever claims they like. */
const ANY_ENTRA_TENANT = /^https:\/\/login\.microsoftonline\.com\/(common|organizations|consumers)\b(?![.-])/i;

/** Gives permissions in a tenant to everyone whose claim is, or lists, a value. */
const Grant = z
  .strictObject({
    claim: Text,
    value: Text,
    tenant: Name.optional(),
    tenantClaim: Text.optional(),
    permissions: z.array(Permission).min(1),
  })
  .refine(({ tenant, tenantClaim }) => (tenant === undefined) !== (tenantClaim === undefined), 'input.one-tenant');
export type Grant = z.infer<typeof Grant>;

export const OidcEntry = z.strictObject({
  issuer: SafeUrl.refine((url) => !ANY_ENTRA_TENANT.test(url), 'input.any-directory'),
  clientId: Text,
  clientSecretEnv: Text.optional(),
  clientAuthentication: z.enum(['client_secret_post', 'client_secret_basic']).default('client_secret_post'),
  publicUrl: SafeUrl,
  sessionKeyEnv: Text,
  sessionHours: z
    .number()
    .positive()
    .max(24 * 30)
    .default(8),
  scopes: z.array(Text).default(['profile', 'email']),
  actorClaim: Text.default('sub'),
  grants: z.array(Grant).min(1),
});

export type OidcSettings = z.infer<typeof OidcEntry> & { clientSecret?: string; sessionKey: string };
