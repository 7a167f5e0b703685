import http, { type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { anyAborted } from './abort.ts';
import { post, type Received, type Reply, succeeded } from './post.ts';
import type { Connection } from './routes.ts';

/** The version whose replies `apis/anthropic.ts` reads. */
const ANTHROPIC_VERSION = '2026-10-21';
const IDLE_SOCKET_MS = 30_000;

/**
 * Travels to the transport in the SDK's `fetchOptions`, and comes back with what was received. So every SDK's replies
 * are read the same way, and no SDK is handed a signal, which OpenAI's would tie to `AbortSignal.any` and leak.
 */
export interface Exchange {
  signals: AbortSignal[];
  received?: Received;
}

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** The SDKs' `fetch` for one connection. It follows no redirect, and settles only when the whole body has come. */
export class Transport {
  private readonly agent: http.Agent;
  private readonly headers: OutgoingHttpHeaders;

  constructor(
    connection: Connection,
    private readonly maxReplyBytes: number,
  ) {
    const protocol = connection.baseUrl.startsWith('https:') ? https : http;
    this.agent = new protocol.Agent({ keepAlive: true, timeout: IDLE_SOCKET_MS });
    this.headers = headersFor(connection);
  }

  readonly fetch: Fetch = async (url, init) => {
    const { body, signal: deadline, exchange } = init as { body: string; signal: AbortSignal; exchange: Exchange };
    if (anyAborted(exchange.signals)) throw new Error('aborted');
    const { agent, headers, maxReplyBytes } = this;
    const received = await post(url as string, body, {
      agent,
      headers,
      maxReplyBytes,
      deadline,
      signals: exchange.signals,
    });
    exchange.received = received;
    if (received.kind !== 'reply') throw new Error(received.kind);
    return asResponse(received);
  };

  close(): void {
    this.agent.destroy();
  }
}

/** None of the SDK's headers is passed on, since environment variables can add to them and replace them. */
function headersFor({ api, dialect, apiVersion, apiKey }: Connection): OutgoingHttpHeaders {
  const headers: OutgoingHttpHeaders = {
    accept: 'application/json',
    'accept-encoding': 'identity',
    'content-type': 'application/json',
    'user-agent': 'etterprov',
  };
  if (api === 'anthropic') headers['anthropic-version'] = ANTHROPIC_VERSION;
  if (!apiKey) return headers;
  if (api !== 'anthropic' && apiVersion) return { ...headers, 'api-key': apiKey };
  // Some gateways to Anthropic read only the older header.
  if (api === 'anthropic' && dialect !== 'anthropic') headers['x-api-key'] = apiKey;
  return { ...headers, authorization: `Bearer ${apiKey}` };
}

/** As much of a Response as the SDKs read. A real one builds a web stream, which is slow. */
function asResponse({ status, headers, text }: Reply): Response {
  const response = {
    ok: succeeded(status),
    status,
    headers: { get: (name: string) => headers[name] ?? null, entries: () => Object.entries(headers) },
    text: () => Promise.resolve(text),
  };
  return response as unknown as Response;
}
