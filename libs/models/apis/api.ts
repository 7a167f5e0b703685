import type { TokenUsage } from '#contracts';
import type { WantedTools } from '../completion.ts';
import type { Prompt } from '../prompt.ts';
import type { Connection } from '../routes.ts';
import type { Exchange, Fetch } from '../transport.ts';

/** What a reply says, in terms that all the APIs share. */
export interface Said {
  /** Absent for a value that is not known to mean any of these. */
  stop?: 'answered' | 'truncated' | 'refused' | 'error';
  /** The provider's own word for why it stopped. */
  rawStop: string;
  text: string;
  reasoning?: string;
  /** Present where it stopped to call tools, and every call can be read. */
  wanted?: WantedTools;
  /** The provider's error object, where it gave one in this part of the reply. */
  error?: unknown;
}

export type Send = (prompt: Prompt, exchange: Exchange) => Promise<unknown>;

/** One wire protocol. */
export interface Api {
  /** Loads the SDK. */
  connect(connection: Connection, fetch: Fetch): Promise<Send>;
  /** Undefined where the body is not a reply of this API. */
  read(body: unknown): Said | undefined;
  usage(usage: unknown): TokenUsage | undefined;
}

/** Options for either SDK that leave it nothing to look up in the environment, and no retrying to do. */
export function sdkOptions(connection: Connection, fetch: Fetch): SdkOptions {
  const { origin, pathname, searchParams } = new URL(connection.baseUrl);
  return {
    apiKey: 'added-by-the-transport',
    // Anthropic's SDK would put its path after a query.
    baseURL: origin + pathname.replace(/\/$/, ''),
    defaultQuery: Object.fromEntries(searchParams),
    timeout: connection.timeoutMs,
    maxRetries: 0,
    logLevel: 'off',
    fetch,
  };
}

interface SdkOptions {
  apiKey: string;
  baseURL: string;
  defaultQuery: Record<string, string>;
  timeout: number;
  maxRetries: number;
  logLevel: 'off';
  fetch: Fetch;
}

/**
 * Options for an SDK's `post`. Its `create` methods are not used: a host's tracing patches them to record prompts, and
 * Anthropic's writes to the console for a deprecated model.
 */
export function carrying(body: object, exchange: Exchange): { body: object; fetchOptions: object } {
  return { body, fetchOptions: { exchange } };
}
