import { createHash } from 'node:crypto';
import type { ConnectionSettings, ModelSettings, Proxies, TokenFunction } from '#contracts';
import { lineageOf, proxyFor, secretsOf } from '#rules';
import type { EntraSettings } from './entra.ts';

type Api = ConnectionSettings['api'];
type Dialect = NonNullable<ConnectionSettings['dialect']> | 'anthropic';

const VENDOR_URLS: Record<Api, string> = {
  'openai-chat': 'https://api.openai.com/v1',
  'openai-responses': 'https://api.openai.com/v1',
  anthropic: 'https://api.anthropic.com',
};
const SCOPES = { usual: 'https://ai.azure.com/.default', dated: 'https://cognitiveservices.azure.com/.default' };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A connection's settings with every default filled in. */
export interface Connection {
  name: string;
  api: Api;
  dialect: Dialect;
  baseUrl: string;
  host: string;
  /** It is meant for another server than the vendor's, and does not say where that is. */
  lacksBaseUrl: boolean;
  apiVersion?: string;
  apiKey?: string;
  tokens?: TokenFunction | EntraSettings;
  /** By their names in lower case. */
  headers: Record<string, string>;
  secretHeaders: Record<string, string>;
  secrets: string[];
  proxy?: string;
  timeoutMs: number;
  concurrency: number;
  retry: { times: number; firstWaitMs: number };
}

/** What decides how a model behaves. Holds no key and no URL. */
export interface ResolvedModel {
  /** The provider's id for the model. */
  id: string;
  api: Api;
  dialect: Dialect;
  jsonMode: NonNullable<ModelSettings['jsonMode']>;
  /** SHA-256 of the base URL, the API version and any headers that are not secret. */
  endpoint: string;
}

/** One configured model, with its connection. */
export interface Route {
  name: string;
  model: ResolvedModel;
  connection: Connection;
  families: string[];
  verifyPrompts?: boolean;
  promptCache?: boolean;
}

export function resolveConnection(name: string, settings: ConnectionSettings, proxies?: Proxies): Connection {
  const { api, apiVersion, timeoutSeconds = 600, concurrency = 256, retry } = settings;
  const url = new URL(settings.baseUrl ?? VENDOR_URLS[api]);
  const dialect = settings.dialect ?? (apiVersion ? 'azure' : dialectAt(url.hostname));
  const isForAzure = Boolean(apiVersion) || typeof settings.auth === 'object' || dialect === 'azure';
  return {
    name,
    api,
    dialect,
    baseUrl: url.href.replace(/\/+$/, ''),
    host: url.hostname,
    lacksBaseUrl: !settings.baseUrl && (isForAzure || dialect === 'compatible'),
    apiVersion,
    // A key that was read from a file often ends in a line break.
    apiKey: settings.apiKey?.trim(),
    tokens: tokensFor(settings, proxies),
    headers: inLowerCase(settings.headers),
    secretHeaders: inLowerCase(settings.secretHeaders),
    secrets: secretsOf(settings),
    proxy: proxyFor(url, proxies, settings.proxy),
    timeoutMs: Math.min(Math.ceil(timeoutSeconds * 1000), LONGEST_TIMER_MS),
    concurrency,
    retry: { times: retry?.times ?? 5, firstWaitMs: retry?.firstWaitMs ?? 500 },
  };
}

function tokensFor({ auth, apiVersion, proxy }: ConnectionSettings, proxies: Proxies = {}): Connection['tokens'] {
  if (typeof auth !== 'object') return auth;
  const { scope = isDated(apiVersion) ? SCOPES.dated : SCOPES.usual } = auth;
  // A private endpoint that is reached with `proxy: false` still has its issuer on the internet.
  return { auth: { ...auth, scope }, proxies: proxy ? { https: proxy } : proxies };
}

/** Azure's v1 API has the versions `v1` and `preview`. */
export function isDated(apiVersion = ''): boolean {
  return /^\d/.test(apiVersion);
}

function inLowerCase(headers: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}

function dialectAt(host: string): Dialect {
  if (host === 'api.anthropic.com') return 'anthropic';
  if (/(^|\.)api\.openai\.com$/.test(host)) return 'openai';
  return host.endsWith('.azure.com') ? 'azure' : 'compatible';
}

export function resolveRoute(name: string, settings: ModelSettings, connection: Connection): Route {
  const { api, dialect, baseUrl, apiVersion, headers } = connection;
  const { id = name, jsonMode = 'json_schema', verifyPrompts, promptCache } = settings;
  const { families } = lineageOf(name, { [name]: settings });
  const lines = Object.entries(headers).map((header) => header.join(': '));
  const endpoint = createHash('sha256')
    .update(JSON.stringify([baseUrl, apiVersion, ...lines.toSorted()]))
    .digest('hex');
  return { name, connection, families, verifyPrompts, promptCache, model: { id, api, dialect, jsonMode, endpoint } };
}
