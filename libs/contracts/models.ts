import { z } from 'zod';
import { Auth, ExtraHeaders } from './credentials.ts';
import { Label } from './names.ts';
import { OwnProxy } from './proxies.ts';

const Tokens = z.int().min(0);
const Rate = z.number().min(0);

export const Currency = z.string().regex(/^[A-Z]{3}$/);

/** Prices for a million tokens. */
export const Price = z.strictObject({
  currency: Currency,
  input: Rate,
  output: Rate,
  cacheRead: Rate.optional(),
  cacheWrite: Rate.optional(),
});
export type Price = z.infer<typeof Price>;

export const ConnectionSettings = z.strictObject({
  api: z.enum(['openai-chat', 'openai-responses', 'anthropic']),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  dialect: z.enum(['openai', 'azure', 'compatible']).optional(),
  /** For Azure's dated API, where `baseUrl` is the resource's endpoint. */
  apiVersion: z.string().optional(),
  apiKey: z.string().min(1).optional(),
  /** Bearer tokens, in place of a key. */
  auth: Auth.optional(),
  /** They may decide which model answers, so they count in the spec hash. */
  headers: ExtraHeaders.optional(),
  /** They are treated as keys are: never shown, and free to change. */
  secretHeaders: ExtraHeaders.optional(),
  proxy: OwnProxy.optional(),
  timeoutSeconds: z.number().positive().optional(),
  /** The most calls that one process has under way. Rate limits lower it for a while. */
  concurrency: z.int().positive().optional(),
  /** How often a call is tried again after a passing error, and the first wait. Rate limits do not use up tries. */
  retry: z
    .strictObject({ times: z.int().min(0), firstWaitMs: z.int().min(0) })
    .partial()
    .optional(),
});
export type ConnectionSettings = z.infer<typeof ConnectionSettings>;

export const ModelParameters = z
  .strictObject({
    maxOutputTokens: z.int().positive(),
    temperature: z.number().min(0).max(2),
    topP: z.number().min(0).max(1),
    reasoningEffort: z.string().min(1),
  })
  .partial();
export type ModelParameters = z.infer<typeof ModelParameters>;

export const ModelSettings = z.strictObject({
  /** Left out for a model that only a service's own code calls, to give it a price or a family. */
  connection: z.string().optional(),
  /** The provider's id for the model, where it differs from the name that it is configured under. */
  id: z.string().optional(),
  families: z.array(Label.toLowerCase()).optional(),
  price: Price.optional(),
  /** How the model is asked for JSON. */
  jsonMode: z.enum(['json_schema', 'json_object', 'prompt']).optional(),
  /** Sent when the model judges, and part of that judge's identity. */
  judgeParameters: ModelParameters.optional(),
  /** Whether a second call checks that the server read the whole prompt. By default, where it may have cut it. */
  verifyPrompts: z.boolean().optional(),
  /** Whether long instructions are marked for the provider's cache. By default, where the API needs that. */
  promptCache: z.boolean().optional(),
  /** Marks a stand-in for a real model wherever its results show. */
  simulated: z.boolean().optional(),
  /** It can be tested, but not published with until an operator releases it. */
  awaitingRelease: z.boolean().optional(),
});
export type ModelSettings = z.infer<typeof ModelSettings>;

export const JudgeParameters = z
  .string()
  .optional()
  .describe('What the judge was called with, such as `temperature=0`. Absent where nothing was set.');

export const Lineage = z.object({ model: z.string(), families: z.array(z.string()) });

/** Four buckets that do not overlap. `reasoning` is the part of `output` that was spent on it. */
export const TokenUsage = z.object({
  input: Tokens,
  output: Tokens,
  cacheRead: Tokens.optional(),
  cacheWrite: Tokens.optional(),
  reasoning: Tokens.optional(),
});
export type TokenUsage = z.infer<typeof TokenUsage>;

/** One call that may have been paid for, whatever came of it. */
export const ModelCall = z.object({
  /** Such as the provider's id for the reply. Reports with the same id count once. */
  id: z.string().optional(),
  ms: z.number().min(0).optional(),
  /** The name that was asked for. */
  model: Label,
  /** The id that the provider answered under. Absent where no model answered. */
  servedModel: Label.optional(),
  /** Absent where it is unknown. */
  usage: TokenUsage.optional(),
  /** A guess at the usage of a call that was cut off. Only caps count it. */
  cutOff: TokenUsage.optional(),
  /** What the provider says that it charged. */
  charged: z.object({ amount: Rate, currency: Currency, partial: z.boolean() }).optional(),
});
export type ModelCall = z.infer<typeof ModelCall>;

export const Cost = z.object({
  amount: z.number(),
  currency: z.string(),
  partial: z.boolean().describe('Some calls have no known price or usage.'),
  estimated: z.boolean().describe('Worked out from a price list, not reported by the provider.'),
});
export type Cost = z.infer<typeof Cost>;

export const UsageSummary = z.object({
  calls: z.int(),
  unmeteredCalls: z.int().describe('Calls whose usage is unknown.'),
  inputTokens: z.int().nullable().describe('Cached tokens included. Null where no call reported its usage.'),
  outputTokens: z.int().nullable(),
  cost: Cost.nullable().describe('Null where it is unknown, or in more than one currency.'),
  costs: z.array(Cost).describe('One for each currency.'),
});
export type UsageSummary = z.infer<typeof UsageSummary>;
