import { z } from 'zod';
import { LANGUAGES } from '#i18n';
import { Role, WorkerSettings } from './instances.ts';
import { Limits } from './limits.ts';
import { ConnectionSettings, ModelSettings } from './models.ts';
import { Label, Name } from './names.ts';
import { Proxies } from './proxies.ts';
import { RemoteServiceSettings } from './remote-services.ts';
import { TenantPolicy } from './tenant-policy.ts';
import { SignedWebhook, WebAddress } from './webhooks.ts';

/** What a host sets as options, and what `etterprov.yaml` sets for the server and the CLI. */
export const Settings = z.strictObject({
  connections: z.record(Label, ConnectionSettings).default({}),
  models: z.record(Label, ModelSettings).default({}),
  /** In order of preference. */
  judges: z.array(Label).default([]),
  tenants: z.record(Name, TenantPolicy).default({}),
  /** Applies to each setting that a tenant's own policy leaves out. */
  tenantDefaults: TenantPolicy.default({}),
  remoteServices: z.record(Name, RemoteServiceSettings).default({}),
  webhooks: z.record(Name, SignedWebhook).default({}),
  /** Where people open the portal, for the links in webhooks. */
  portalUrl: WebAddress.optional(),
  /** For each connection, remote service and webhook that has no `proxy` of its own. */
  proxies: Proxies.optional(),
  /** The first is the default. */
  environments: z.tuple([Name], Name).default(['default']),
  limits: Limits.prefault({}),
  role: Role.default('all'),
  worker: WorkerSettings.prefault({}),
  /** The default, for callers who ask for no language. */
  language: z.enum(LANGUAGES).default('en'),
  applicationVersion: Label.optional(),
});
export type Settings = z.infer<typeof Settings>;
