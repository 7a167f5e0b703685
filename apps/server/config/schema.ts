import { z } from 'zod';
import {
  ClientCredentials,
  ConnectionSettings,
  ExtraHeaders,
  Label,
  ManagedIdentity,
  ModelSpec,
  Name,
  OwnProxy,
  Permission,
  RemoteAddress,
  RemoteServiceSettings,
  RemoteSpec,
  Settings,
  WebhookSettings,
} from '#contracts';
import { LANGUAGES } from '#i18n';
import { LOG_LEVELS } from '../json-logger.ts';
import { OidcEntry } from '../oidc/settings.ts';

const Variable = z.string().min(1);

const ApiKeyEntry = z.strictObject({
  name: Name,
  keyEnv: Variable,
  tenant: Name,
  permissions: z.array(Permission).min(1),
});

const PROXY_FIELDS = {
  proxy: OwnProxy.refine((proxy) => !proxy || !proxy.includes('@'), 'models.proxy-in-file').optional(),
  proxyEnv: Variable.optional(),
};

const ConnectionEntry = ConnectionSettings.omit({ apiKey: true, secretHeaders: true }).extend({
  apiKeyEnv: Variable.optional(),
  headersEnv: ExtraHeaders.optional(),
  auth: z
    .discriminatedUnion('type', [
      ManagedIdentity,
      ClientCredentials.omit({ clientSecret: true }).extend({ clientSecretEnv: Variable }),
    ])
    .optional(),
  ...PROXY_FIELDS,
});

const RemoteEntry = RemoteServiceSettings.extend({
  environments: z.record(
    Name,
    RemoteAddress.omit({ apiKey: true }).extend({ apiKeyEnv: Variable.optional(), ...PROXY_FIELDS }),
  ),
});

const WebhookEntry = WebhookSettings.omit({ url: true, secret: true }).extend({
  urlEnv: Variable,
  secretEnv: Variable.optional(),
  ...PROXY_FIELDS,
});

const Spec = z.discriminatedUnion('kind', [
  ModelSpec.extend({ kind: z.literal('model').optional() }),
  RemoteSpec.extend({ kind: z.literal('remote') }),
]);

export const Config = Settings.omit({ proxies: true }).extend({
  connections: z.record(Label, ConnectionEntry).default({}),
  remoteServices: z.record(Name, RemoteEntry).default({}),
  webhooks: z.record(Name, WebhookEntry).default({}),
  services: z.record(z.string(), Spec).default({}),
  apiKeys: z.array(ApiKeyEntry).default([]),
  oidc: OidcEntry.safeExtend(PROXY_FIELDS).optional(),
  logLevel: z.enum(LOG_LEVELS).default('info'),
  telemetry: z.strictObject({ endpoint: z.url({ protocol: /^https?$/ }) }).optional(),
  signingKeyEnv: Variable.optional(),
});
export type Config = z.infer<typeof Config>;

const text = z.string().trim().min(1).optional().catch(undefined);
const texts = z.array(z.string().trim()).optional().catch(undefined);
const SecretVariables = z
  .object({
    apiKeyEnv: text,
    urlEnv: text,
    secretEnv: text,
    proxyEnv: text,
    headersEnv: z.record(z.string(), text).catch({}),
    auth: z.object({ clientSecretEnv: text }).partial().catch({}),
  })
  .partial();
export type SecretVariables = z.infer<typeof SecretVariables>;
const keyed = z.record(z.string(), SecretVariables.catch({})).catch({});

/** The names in a file, parsed leniently, so that all of an invalid file's problems can be reported at once. */
export const LenientConfig = z.object({
  language: z.enum(LANGUAGES).optional().catch(undefined),
  connections: keyed,
  webhooks: keyed,
  models: z.record(z.string(), z.object({ connection: text, id: text, families: texts }).partial().catch({})).catch({}),
  judges: z.array(z.string().trim()).catch([]),
  environments: z.array(z.string()).catch(Settings.shape.environments.parse(undefined)),
  remoteServices: z.record(z.string(), z.object({ environments: keyed, models: texts }).partial().catch({})).catch({}),
  services: z
    .record(z.string(), z.object({ model: text, fallbacks: texts, service: text }).partial().catch({}))
    .catch({}),
  signingKeyEnv: text,
  oidc: z
    .object({ clientSecretEnv: text, clientKeyEnv: text, proxyEnv: text, sessionKeyEnv: text })
    .partial()
    .catch({}),
  apiKeys: z.array(z.object({ keyEnv: text }).partial().catch({})).catch([]),
});
export type LenientConfig = z.infer<typeof LenientConfig>;
