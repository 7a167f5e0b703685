import { ProxyAddress } from '#contracts';
import type { Message } from '#i18n';
import { clientKeyIn } from '../oidc/client-key.ts';
import { at } from './names.ts';
import type { LenientConfig, SecretVariables } from './schema.ts';

const SHORTEST_SESSION_KEY = 32;

export type Environment = Record<string, string | undefined>;

export function keyIn(environment: Environment, variable: string | undefined): string | undefined {
  const value = variable !== undefined && Object.hasOwn(environment, variable) ? environment[variable] : undefined;
  return value?.trim() || undefined;
}

/** The variables that the connections of these models lack. */
export function problemsWithModelKeys(outline: LenientConfig, environment: Environment, models: string[]): Message[] {
  const used = new Set(models.map((model) => outline.models[model]?.connection));
  return Object.entries(outline.connections)
    .filter(([name]) => used.has(name))
    .flatMap(([name, entry]) => problemsWithVariables(entry, environment, ['connections', name]));
}

/** For one connection, one webhook, or one address of a remote service. */
export function problemsWithVariables(entry: SecretVariables, environment: Environment, path: string[]): Message[] {
  const { proxyEnv, headersEnv = {}, auth } = entry;
  const proxyPlace = at(...path, 'proxyEnv');
  const isBadProxy = keyIn(environment, proxyEnv) && !ownProxy(environment, proxyEnv);
  return [
    ...(['apiKeyEnv', 'urlEnv', 'secretEnv'] as const).flatMap((field) =>
      unset(environment, entry[field], at(...path, field)),
    ),
    ...unset(environment, auth?.clientSecretEnv, at(...path, 'auth', 'clientSecretEnv')),
    ...Object.entries(headersEnv).flatMap(([name, variable]) =>
      unset(environment, variable, at(...path, 'headersEnv', name)),
    ),
    ...(isBadProxy
      ? [{ code: 'models.proxy-address', ...proxyPlace } as const]
      : unset(environment, proxyEnv, proxyPlace)),
  ];
}

export function ownProxy(environment: Environment, variable: string | undefined): { proxy: string } | undefined {
  const proxy = ProxyAddress.safeParse(keyIn(environment, variable)).data;
  return proxy ? { proxy } : undefined;
}

export function problemsWithApiKeys({ apiKeys }: LenientConfig, environment: Environment): Message[] {
  const keys = apiKeys.map(({ keyEnv }) => keyIn(environment, keyEnv));
  return apiKeys.flatMap(({ keyEnv }, index): Message[] => {
    const place = at('apiKeys', index, 'keyEnv');
    const first = keys.indexOf(keys[index]);
    return keys[index] !== undefined && first < index
      ? [{ code: 'server.config.same-key', params: { other: `apiKeys[${first}]` }, ...place }]
      : unset(environment, keyEnv, place);
  });
}

export function problemsWithSigningKey({ signingKeyEnv }: LenientConfig, environment: Environment): Message[] {
  return unset(environment, signingKeyEnv, at('signingKeyEnv'));
}

export function problemsWithOidcKeys({ oidc }: LenientConfig, environment: Environment): Message[] {
  const place = at('oidc', 'sessionKeyEnv');
  const { length = SHORTEST_SESSION_KEY } = keyIn(environment, oidc.sessionKeyEnv) ?? {};
  const short: Message = { code: 'server.config.short-key', params: { min: SHORTEST_SESSION_KEY }, ...place };
  const keyPlace = at('oidc', 'clientKeyEnv');
  const clientKey = keyIn(environment, oidc.clientKeyEnv);
  const unfit: Message = { code: 'server.config.not-a-client-key', ...keyPlace };
  return [
    ...unset(environment, oidc.clientSecretEnv, at('oidc', 'clientSecretEnv')),
    ...problemsWithVariables({ proxyEnv: oidc.proxyEnv }, environment, ['oidc']),
    ...(clientKey && !clientKeyIn(clientKey) ? [unfit] : unset(environment, oidc.clientKeyEnv, keyPlace)),
    ...(length < SHORTEST_SESSION_KEY ? [short] : unset(environment, oidc.sessionKeyEnv, place)),
  ];
}

/** Keeps a pasted key out of an error. In YAML, `{ apiKey:secret }` is one unknown field whose name holds the key. */
export function withoutKeys(reason: Message): Message {
  const path = reason.at?.path ?? '';
  const name = String(reason.params?.key);
  const mayHoldKey =
    /^(connections|apiKeys|oidc$|remoteServices.*\.environments|webhooks)/.test(path) &&
    (/key|secret/i.test(name) || !looksLikeName(name) || (name === 'url' && path.startsWith('webhooks')));
  if (reason.code !== 'input.unknown-key' || !mayHoldKey) return reason;
  const field = name === 'secretHeaders' ? 'headersEnv' : variableFieldAt(path);
  return { code: 'server.config.key-in-file', params: { field }, at: reason.at };
}

function variableFieldAt(path: string): string {
  if (path === 'oidc') return 'clientSecretEnv / clientKeyEnv / sessionKeyEnv';
  if (path.startsWith('webhooks')) return 'urlEnv / secretEnv';
  if (path.endsWith('.auth')) return 'clientSecretEnv';
  return path.startsWith('apiKeys') ? 'keyEnv' : 'apiKeyEnv';
}

function unset(environment: Environment, variable: string | undefined, place: Pick<Message, 'at'>): Message[] {
  if (variable === undefined || keyIn(environment, variable)) return [];
  return looksLikeName(variable)
    ? [{ code: 'server.config.unset', params: { variable }, ...place }]
    : [{ code: 'server.config.not-a-variable', ...place }];
}

/** A key is sometimes pasted where its variable's name belongs. Keys have symbols, or long runs with no underscore. */
function looksLikeName(text: string): boolean {
  return /^[A-Za-z_]\w*$/.test(text) && !/[A-Za-z\d]{20}/.test(text);
}

export function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
