import { z } from 'zod';
import { AnswerForm } from './answers.ts';
import { ConnectionSettings } from './models.ts';
import { JsonObject, Label, Name } from './names.ts';
import { OwnProxy } from './proxies.ts';

/** RFC 6901, where `*` stands for every item of a list. */
const Pointer = z.string().regex(/^(\/|$)/, 'input.pointer');

/** What `$from` may point into. */
const MAPPED_SOURCES = ['input', 'messages', 'history', 'language', 'attempt', 'session', 'tenant', 'purpose'] as const;

/** Every `$from` in a request's template. One that has other fields beside it gives undefined, and is refused. */
export function sourcesIn(template: unknown): unknown[] {
  if (typeof template !== 'object' || template === null) return [];
  if (!('$from' in template)) return Object.values(template).flatMap(sourcesIn);
  return [Object.keys(template).length === 1 ? template.$from : undefined];
}

const SOURCE = new RegExp(`^/(${MAPPED_SOURCES.join('|')})(/|$)`);

const RequestTemplate = z
  .union([JsonObject, z.array(z.unknown())])
  .refine(
    (template) => sourcesIn(template).every((from) => typeof from === 'string' && SOURCE.test(from)),
    'input.mapped-source',
  );

function carriesQuestion(template: object): boolean {
  return sourcesIn(template).some((from) => /^\/(input|messages)/.test(String(from)));
}

const ResponsePointers = z
  .strictObject({
    text: Pointer,
    fields: Pointer,
    reasoning: Pointer,
    refused: Pointer,
    sources: z.union([Pointer, z.strictObject({ list: Pointer, id: Pointer.optional(), text: Pointer })]),
    citations: Pointer,
    tools: z.strictObject({
      list: Pointer,
      name: Pointer,
      arguments: Pointer.optional(),
      result: Pointer.optional(),
      error: Pointer.optional(),
    }),
    revision: Pointer,
    servedModel: Pointer,
    inputTokens: Pointer,
    outputTokens: Pointer,
    error: Pointer,
    finishReason: Pointer,
  })
  .partial();

/** How an endpoint that does not speak the protocol is called and read. */
export const Mapping = z
  .strictObject({
    /** An API that it speaks, plain or streamed. `request` and `response` then only add to that API's own. */
    api: z.literal('openai-chat').optional(),
    /** It replies with server-sent events. `end` is the last event's data, or a pointer to what only that event has. */
    stream: z.strictObject({ end: z.string().trim().min(1) }).optional(),
    request: RequestTemplate.default({}),
    response: ResponsePointers.default({}),
    /** Carries the bare key, in place of `Authorization: Bearer`. */
    keyHeader: z
      .string()
      .regex(/^[\w-]+$/)
      .optional(),
  })
  .superRefine(({ api, stream, request, response }, context) => {
    const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
    if (!(api && !('messages' in request)) && !carriesQuestion(request)) refuse('input.mapped-input', 'request');
    if (!api && (response.text ?? response.fields) === undefined) refuse('input.mapped-answer', 'response');
    if (api && (Array.isArray(request) || '$from' in request)) refuse('input.mapped-chat-request', 'request');
    if (api && stream) refuse('input.mapped-chat-stream', 'stream');
    if (api && response.finishReason !== undefined) refuse('input.mapped-chat-stream', 'response', 'finishReason');
  });
export type Mapping = z.infer<typeof Mapping>;

export const RemoteAddress = z.strictObject({
  url: z.url({ protocol: /^https?$/ }),
  apiKey: z
    .string()
    .trim()
    .regex(/^[\x20-\x7e]+$/)
    .optional(),
  proxy: OwnProxy.optional(),
});
export type RemoteAddress = z.infer<typeof RemoteAddress>;

const seconds = (fallback: number): z.ZodDefault<z.ZodNumber> => z.number().positive().max(86_400).default(fallback);

export const RemoteServiceSettings = z.strictObject({
  environments: z.record(Name, RemoteAddress),
  revision: Label,
  /** Every model that it may answer with. An empty list declares that it has none. */
  models: z.array(Label),
  /** The tenants that may test it. All by default. */
  tenants: z.array(Name).optional(),
  replaySafe: z.boolean().default(false),
  /** The most attempts at once that it can take from one evaluation. */
  concurrency: z.int().positive().optional(),
  /** Whether it is sent setup and cleanup. A mapped endpoint never is. */
  hooks: z.boolean().default(true),
  output: AnswerForm.default({ type: 'text' }),
  uses: z.array(Label).max(100).default([]),
  timeoutSeconds: z.strictObject({ setup: seconds(60), step: seconds(300), cleanup: seconds(60) }).prefault({}),
  maxReplyBytes: z.int().positive().default(2_000_000),
  retry: ConnectionSettings.shape.retry,
  mapping: Mapping.optional(),
});
export type RemoteServiceSettings = z.infer<typeof RemoteServiceSettings>;

/** The spec of the remote kind. It names a service, and never an address. */
export const RemoteSpec = z.strictObject({
  service: Name,
  /** Overrides the configured revision, for a service that is deployed more often than the host. */
  revision: Label.optional(),
});
export type RemoteSpec = z.infer<typeof RemoteSpec>;
