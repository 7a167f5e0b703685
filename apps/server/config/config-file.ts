import { existsSync } from 'node:fs';
import { check, type JsonObject, type Settings } from '#contracts';
import { readDocument } from '#formats';
import type { Language, Message } from '#i18n';
import { proxiesIn } from '#rules';
import type { ApiKey } from '../http/api-keys.ts';
import { readUserFile } from '../files.ts';
import { clientKeyIn } from '../oidc/client-key.ts';
import type { OidcSettings } from '../oidc/settings.ts';
import { Refusal } from '../refusal.ts';
import { withConnectionKeys } from './connections.ts';
import {
  type Environment,
  keyIn,
  ownProxy,
  problemsWithApiKeys,
  problemsWithModelKeys,
  problemsWithOidcKeys,
  problemsWithSigningKey,
  withoutKeys,
} from './keys.ts';
import { judgesOf, modelsOf, problemsWithChoice, problemsWithNames } from './names.ts';
import { problemsWithRemoteKeys, withRemoteKeys } from './remote-services.ts';
import { Config, LenientConfig } from './schema.ts';
import { problemsWithWebhookKeys, withWebhookKeys } from './webhooks.ts';

const DEFAULT_PATH = 'etterprov.yaml';

/** Stands for the vendor's own address, where a connection names none. */
const ANY_VENDOR = 'https://vendor.invalid';

/** More than `readDocument` accepts. */
const MOST_BYTES = 10_000_000;

/** etterprov.yaml. Every command validates all of it, but requires only the environment variables that it may use. */
export class ConfigFile {
  private readonly outline: LenientConfig;

  /** A missing file is an error, unless it is the default one. */
  static async read(given: string | undefined, environment: Environment): Promise<ConfigFile> {
    const path = given ?? DEFAULT_PATH;
    if (given === undefined && !existsSync(path)) return new ConfigFile(path, undefined, environment);
    const document = readDocument(await readUserFile(path, MOST_BYTES));
    if (!document.ok) throw invalid(path, document.reasons);
    return new ConfigFile(path, document.value, environment);
  }

  constructor(
    readonly path: string,
    private readonly document: unknown,
    private readonly environment: Environment,
  ) {
    this.outline = LenientConfig.safeParse(document).data ?? LenientConfig.parse({});
  }

  get language(): Language | undefined {
    return this.outline.language;
  }

  forServer(): { settings: Settings; apiKeys: ApiKey[]; oidc?: OidcSettings } & Pick<Config, 'logLevel' | 'telemetry'> {
    const { outline, environment } = this;
    const config = this.checked(Object.keys(outline.models), [
      ...problemsWithRemoteKeys(outline, environment, () => true),
      ...problemsWithApiKeys(outline, environment),
      ...problemsWithOidcKeys(outline, environment),
      ...problemsWithSigningKey(outline, environment),
      ...problemsWithWebhookKeys(outline, environment),
    ]);
    const apiKeys = config.apiKeys.map(({ keyEnv, ...rest }) => ({ ...rest, key: keyIn(environment, keyEnv) ?? '' }));
    const oidc = config.oidc && {
      ...config.oidc,
      ...ownProxy(environment, config.oidc.proxyEnv),
      clientSecret: keyIn(environment, config.oidc.clientSecretEnv),
      clientKey: clientKeyIn(keyIn(environment, config.oidc.clientKeyEnv) ?? ''),
      sessionKey: keyIn(environment, config.oidc.sessionKeyEnv) ?? '',
    };
    const { role, logLevel, telemetry, portalUrl = oidc?.publicUrl } = config;
    const webhooks = withWebhookKeys(config, environment);
    return { settings: { ...this.settingsOf(config), role, webhooks, portalUrl }, apiKeys, oidc, logLevel, telemetry };
  }

  /** The service may be left out where there is only one. */
  forRun(choice: { service?: string; judge: boolean; environment?: string }): {
    settings: Settings;
    service: string;
    spec: JsonObject;
  } {
    if (this.document === undefined) throw new Refusal({ code: 'server.config.needed', params: { path: this.path } });
    const { outline } = this;
    const service = choice.service ?? Object.keys(outline.services)[0] ?? '';
    const problems = problemsWithChoice(outline, choice.service);
    const answering = modelsOf(outline, service);
    const { service: remote = '' } = outline.services[service] ?? {};
    const declared = [...answering, ...(outline.remoteServices[remote]?.models ?? [])];
    const used = [...answering, ...(choice.judge ? judgesOf(outline, declared) : [])];
    const { environment = outline.environments[0] } = choice;
    const remoteKeys = problemsWithRemoteKeys(
      outline,
      this.environment,
      (name, where) => name === remote && where === environment,
    );
    const config = problems.length > 0 ? this.checked([], problems) : this.checked(used, remoteKeys);
    return { settings: this.settingsOf(config), service, spec: { ...config.services[service] } };
  }

  /** Every model is called, and every service is reached in the first environment that it has. */
  forDiagnosis(): { settings: Settings; services: Record<string, JsonObject> } {
    if (this.document === undefined) throw new Refusal({ code: 'cli.doctor.nothing', params: { path: this.path } });
    const { outline, environment } = this;
    const isFirst = (service: string, where: string): boolean =>
      where === outline.environments.find((each) => outline.remoteServices[service]?.environments?.[each]);
    const config = this.checked(Object.keys(outline.models), problemsWithRemoteKeys(outline, environment, isFirst));
    return { settings: this.settingsOf(config), services: config.services };
  }

  /** Settings for a service that calls no model, so that only the judges' keys are required. */
  forJudging(): Settings {
    return this.settingsOf(this.checked(this.outline.judges));
  }

  private checked(usedModels: string[], otherProblems: Message[] = []): Config {
    const config = check(Config, this.document ?? {});
    const problems = [
      ...(config.ok ? [] : config.reasons.map(withoutKeys)),
      ...problemsWithNames(this.outline),
      ...problemsWithModelKeys(this.outline, this.environment, usedModels),
      ...proxiesIn(this.environment, config.ok ? addressesIn(config.value, this.environment) : []).problems,
      ...otherProblems,
    ];
    if (!config.ok || problems.length > 0) throw invalid(this.path, problems);
    return config.value;
  }

  private settingsOf({
    connections,
    services: _services,
    apiKeys: _apiKeys,
    oidc: _oidc,
    logLevel: _logLevel,
    telemetry: _telemetry,
    signingKeyEnv,
    ...settings
  }: Config): Settings & { signingKey?: string } {
    // The role is `all`, since only `serve` can leave the API or the work to another instance. Nor does a trial
    // on somebody's machine send webhooks.
    return {
      ...settings,
      role: 'all',
      webhooks: {},
      signingKey: keyIn(this.environment, signingKeyEnv),
      proxies: proxiesIn(this.environment).proxies,
      connections: withConnectionKeys(connections, this.environment),
      remoteServices: withRemoteKeys(settings, this.environment),
    };
  }
}

function addressesIn(config: Config, environment: Environment): string[] {
  const { connections, remoteServices, oidc } = config;
  return [
    ...Object.values(withWebhookKeys(config, environment)).flatMap(({ url }) => (URL.canParse(url) ? url : [])),
    ...Object.values(connections).map(({ baseUrl = ANY_VENDOR }) => baseUrl),
    ...Object.values(remoteServices).flatMap(({ environments }) => Object.values(environments).map(({ url }) => url)),
    ...(oidc ? [oidc.issuer] : []),
  ];
}

function invalid(path: string, reasons: Message[]): Refusal {
  return new Refusal({ code: 'server.config.invalid', params: { path } }, reasons);
}
