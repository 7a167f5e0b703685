import type { Anthropic } from '@anthropic-ai/sdk';
import type { OpenAI } from 'openai';
import type { Post } from './poster.ts';
import { type Connection, isDated } from './routes.ts';

export type Sdk = OpenAI | Anthropic;

/** The version whose replies `apis/anthropic.ts` reads. */
const ANTHROPIC_VERSION = '2026-10-21';

/** With no key, OpenAI's SDK refuses to start, and Anthropic's looks for one on the machine. This is never sent. */
const NO_KEY = 'none';

export async function loadSdk({ api, baseUrl, apiKey, apiVersion }: Connection): Promise<Sdk> {
  const { origin, pathname, searchParams } = new URL(baseUrl);
  // Anthropic's SDK would put its path after a query.
  const [baseURL, defaultQuery] = [origin + pathname.replace(/\/$/, ''), Object.fromEntries(searchParams)];
  const options = { baseURL, defaultQuery, apiKey: apiKey || NO_KEY, logLevel: 'off' } as const;
  if (api === 'anthropic') {
    const { Anthropic } = await import('@anthropic-ai/sdk');
    return new Anthropic({ ...options, openTelemetry: false });
  }
  const { AzureOpenAI, OpenAI } = await import('openai');
  if (!apiVersion) return new OpenAI(options);
  if (baseURL.endsWith('/openai/v1') && !isDated(apiVersion))
    return new OpenAI({ ...options, defaultQuery: { ...defaultQuery, 'api-version': apiVersion } });
  return new AzureOpenAI({ ...options, apiVersion, baseURL: baseURL.replace(/(\/openai(\/v1)?)?$/, '/openai') });
}

/** All of a request but its body, which is the same for every call to a model. */
export type Envelope = Omit<Post, 'body'>;

/** The SDK addresses the request, and `Poster` sends it. docs/adr/0015-sdks-build-requests.md says why. */
export async function buildEnvelope(
  sdk: Sdk,
  connection: Connection,
  path: string,
  model: string,
  token?: string,
): Promise<Envelope> {
  const own = headersFor(connection, token);
  const { url, req } = await sdk.buildRequest({ method: 'post', path, body: { model }, headers: own });
  // No option stops the SDKs from adding the environment's `*_CUSTOM_HEADERS`, so only these names are sent.
  const headers = Object.fromEntries(Object.keys(own).map((name) => [name, req.headers.get(name) ?? '']));
  return { url, headers, timeoutMs: connection.timeoutMs };
}

/** Given with each request, since only a request's own headers outrank those of the environment. */
function headersFor(connection: Connection, token: string | undefined): Record<string, string> {
  return {
    ...(connection.api === 'anthropic' && { 'anthropic-version': ANTHROPIC_VERSION }),
    ...connection.headers,
    ...connection.secretHeaders,
    ...(token ? { authorization: `Bearer ${token}` } : keyHeaderFor(connection)),
  };
}

/** The one header that the vendor's own SDK sends. Anthropic's has `x-api-key` for Foundry alone. */
function keyHeaderFor({ api, dialect, apiVersion, apiKey }: Connection): Record<string, string> {
  if (!apiKey) return {};
  if (api === 'anthropic' && dialect === 'azure') return { 'x-api-key': apiKey };
  return api !== 'anthropic' && apiVersion ? { 'api-key': apiKey } : { authorization: `Bearer ${apiKey}` };
}
