import type { IncomingHttpHeaders } from 'node:http';
import type { ConnectionSettings, JsonObject, TokenUsage } from '#contracts';

export type Api = ConnectionSettings['api'];

/** A request in the same terms whichever API it came by. */
export interface FakeRequest {
  api: Api;
  model: string;
  /** Empty where there are none. */
  instructions: string;
  messages: { role: string; content: string }[];
  /** The last user message. */
  input: string;
  /** The names of the tools on offer. */
  tools: string[];
  /** What the tools have given since the last user message. */
  toolResults: string[];
  /** JSON was asked for, by the API's own parameter or by the word JSON in the instructions. */
  wantsJson: boolean;
  /** The path and query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: JsonObject;
}

export interface FakeAnswer {
  text?: string;
  refusal?: string;
  reasoning?: string;
  /** A message ahead of the final answer. Only Responses has these. */
  commentary?: string;
  /** Sends Chat's `content` as a list of parts, as Mistral does. */
  contentParts?: boolean;
  /** Arguments that are a string are sent as they are, where the API gives them as text. */
  toolCalls?: { name: string; arguments?: JsonObject | string }[];
  /** Said in each API's own terms. */
  ending?: 'answered' | 'truncated' | 'filtered' | 'error';
  /** Sent as it is: `finish_reason`, `stop_reason`, or for Responses `status` or `status:reason`. */
  rawEnding?: string;
  /** The requested model unless given. */
  servedModel?: string;
  /**
   * Null sends none. The default is deterministic: a token for every four characters, rounded up, of the instructions
   * and messages (input) and of the text, refusal and reasoning (output), and at least one of each.
   */
  usage?: TokenUsage | null;
  /** The charge in US dollars, reported beside the usage as OpenRouter does. */
  cost?: number;
}

export interface FakeError {
  error:
    | 'bad-key'
    | 'forbidden'
    | 'unknown-model'
    | 'quota'
    | 'payment-required'
    | 'rate-limit'
    | 'overloaded'
    | 'server-error'
    | 'bad-request'
    | 'too-long'
    | 'content-filter'
    | 'moderation'
    | 'error-in-200'
    | 'html'
    | 'broken-json';
  retryAfterSeconds?: number;
}

export interface RawReply {
  status: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, and anything else as JSON. */
  body?: unknown;
}

/** `stall` never finishes and `drop` closes the connection: before the headers, or part way through the `'body'`. */
type BrokenReply = { stall: true | 'body' } | { drop: true | 'body' };

export type FakeReply = string | ((FakeAnswer | FakeError | { raw: RawReply } | BrokenReply) & { delayMs?: number });

export type FakeScript = (request: FakeRequest) => FakeReply | Promise<FakeReply>;
