import type { TokenUsage } from '#contracts';
import type { WantedTools } from '../completion.ts';
import type { Prompt } from '../prompt.ts';
import type { Connection, Route } from '../routes.ts';

/** What a reply says, in terms that all the APIs share. */
export interface Said {
  /** A model refuses in words of its own, while a filter breaks in. Absent for a value that is not known. */
  stop?: 'answered' | 'truncated' | 'refused' | 'filtered' | 'error';
  /** The provider's own word for why it stopped. */
  rawStop: string;
  text: string;
  reasoning?: string;
  /** Present where it stopped to call tools, and every call can be read. */
  wanted?: WantedTools;
  /** The provider's error object, where it gave one in this part of the reply. */
  error?: unknown;
}

/** One wire protocol. */
export interface Api {
  path: string;
  requestBody(prompt: Prompt, route: Route): object;
  /** Undefined where the body is not a reply of this API. */
  read(body: unknown): Said | undefined;
  usage(usage: unknown): TokenUsage | undefined;
}

/** Without this, OpenRouter silently drops the parameters that an upstream provider lacks. */
export function routingFor({ host }: Connection): object | undefined {
  return /(^|\.)openrouter\.ai$/.test(host) ? { provider: { require_parameters: true } } : undefined;
}

export const BREAKPOINT = { prompt_cache_breakpoint: { mode: 'explicit' } } as const;

/** Left to itself, OpenAI writes each whole prompt to its cache, which pays only where a later call builds on it. */
export function openAiCaching({ cache, messages, tools }: Prompt): object | undefined {
  const mode = tools || messages.length > 1 ? 'implicit' : 'explicit';
  return cache && { prompt_cache_key: cache.key, prompt_cache_options: { mode } };
}
