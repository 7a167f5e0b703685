import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import type { JsonObject } from '#contracts';
import type { Api, FakeRequest } from './script.ts';
import { ENTRIES, type Entry, Text } from './entries.ts';

const PATHS: [RegExp, Api][] = [
  [/^\/(openai\/)?v1\/chat\/completions(\?|$)/, 'openai-chat'],
  [/^\/openai\/deployments\/[^/]+\/chat\/completions\?api-version=./, 'openai-chat'],
  [/^\/(openai\/)?v1\/responses(\?|$)/, 'openai-responses'],
  [/^\/openai\/responses\?api-version=./, 'openai-responses'],
  [/^\/v1\/messages(\?|$)/, 'anthropic'],
];

const Named = z.object({ name: z.string().regex(/^[\w-]{1,64}$/) });
const ObjectSchema = z.object({ type: z.literal('object') });
const Format = z.object({ type: z.string(), name: z.string().optional(), strict: z.boolean().nullish() }).extend({
  schema: z.unknown().optional(),
});
export type Format = z.infer<typeof Format>;

interface Body {
  model: string;
  instructions?: string;
  entries: Entry[];
  tools?: { name: string }[];
  format?: Format;
}

const BODIES: Record<Api, z.ZodType<Body>> = {
  'openai-chat': z
    .object({
      model: z.string(),
      messages: ENTRIES['openai-chat'],
      tools: z
        .array(z.object({ type: z.literal('function'), function: Named }))
        .min(1)
        .optional(),
      response_format: z.object({ type: z.string(), json_schema: Format.omit({ type: true }).optional() }).optional(),
    })
    .transform(({ model, messages, tools, response_format: format }) => ({
      model,
      entries: messages,
      tools: tools?.map((tool) => tool.function),
      format: format && { type: format.type, ...format.json_schema },
    })),
  'openai-responses': z
    .object({
      model: z.string(),
      instructions: z.string().optional(),
      input: ENTRIES['openai-responses'],
      tools: z.array(Named.extend({ type: z.literal('function'), parameters: ObjectSchema })).optional(),
      text: z.object({ format: Format.optional() }).optional(),
    })
    .transform(({ model, instructions, input, tools, text }) => ({
      model,
      instructions,
      entries: input,
      tools,
      format: text?.format,
    })),
  anthropic: z
    .object({
      model: z.string(),
      max_tokens: z.int().positive(),
      system: Text.optional(),
      messages: ENTRIES.anthropic,
      tools: z.array(Named.extend({ input_schema: ObjectSchema })).optional(),
      output_config: z.object({ format: Format.optional() }).optional(),
    })
    .transform(({ model, system, messages, tools, output_config: config }) => ({
      model,
      instructions: system,
      entries: messages,
      tools,
      format: config?.format,
    })),
};

export function apiAt(url: string): Api | undefined {
  return PATHS.find(([path]) => path.test(url))?.[1];
}

export interface ReadRequest {
  request: FakeRequest;
  entries: Entry[];
  format?: Format;
}

/** Throws where the body is not a request to this API. */
export function readRequest(api: Api, { url = '', headers }: IncomingMessage, text: string): ReadRequest {
  const body = JSON.parse(text) as JsonObject;
  const { model, instructions: given, entries, tools = [], format } = BODIES[api].parse(body);
  const all = entries.filter((entry) => 'role' in entry);
  const instructs = ({ role }: { role: string }): boolean => role === 'system' || role === 'developer';
  const instructions = [given, ...all.filter(instructs).map(({ content }) => content)].filter(Boolean).join('\n\n');
  const messages = all.filter((message) => !instructs(message));
  const input = messages.findLast(({ role }) => role === 'user')?.content ?? '';
  const wantsJson = format ? format.type !== 'text' : instructions.includes('JSON');
  const sinceInput = entries.slice(entries.findLastIndex((entry) => 'role' in entry && entry.role === 'user'));
  const toolUse = {
    tools: tools.map(({ name }) => name),
    toolResults: sinceInput.flatMap((entry) => ('resultOf' in entry ? [entry.content] : [])),
  };
  return {
    request: { api, model, instructions, messages, input, ...toolUse, wantsJson, url, headers, body },
    entries,
    format,
  };
}
