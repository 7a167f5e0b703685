import { Poster, type Received, type Reply, succeeded } from './poster.ts';
import type { Connection } from './routes.ts';

/** The version whose replies `apis/anthropic.ts` reads. */
const ANTHROPIC_VERSION = '2026-10-21';

/**
 * Travels to the transport in the SDK's `fetchOptions`, and comes back with what was received. So every SDK's replies
 * are read the same way, and no SDK is handed a signal, which OpenAI's would tie to `AbortSignal.any` and leak.
 */
export interface Exchange {
  signals: AbortSignal[];
  received?: Received;
}

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** The SDKs' `fetch` for one connection. */
export class Transport {
  private readonly poster: Poster;

  constructor(connection: Connection, maxReplyBytes: number) {
    this.poster = new Poster(connection.baseUrl, {
      headers: headersFor(connection),
      maxReplyBytes,
      keepsConnections: true,
    });
  }

  readonly fetch: Fetch = async (url, init) => {
    const { body, signal: deadline, exchange } = init as { body: string; signal: AbortSignal; exchange: Exchange };
    const received = await this.poster.post(url as string, body, exchange.signals, deadline);
    exchange.received = received;
    if (received.kind !== 'reply') throw new Error(received.kind);
    return asResponse(received);
  };

  close(): void {
    this.poster.close();
  }
}

/** None of the SDK's headers is passed on, since environment variables can add to them and replace them. */
function headersFor({ api, dialect, apiVersion, apiKey }: Connection): Record<string, string> {
  const headers: Record<string, string> = {};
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
