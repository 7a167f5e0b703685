import type { JsonObject, ModelParameters } from '#contracts';
import type { CompletionRequest } from './completion.ts';
import type { ResolvedModel } from './routes.ts';
import { ANTHROPIC_RULES, canEnforce, FINE_TUNE_RULES, OPENAI_RULES, type SchemaRules } from './strict-schemas.ts';

type JsonRequest = NonNullable<CompletionRequest['json']>;
type JsonFormat = { type: 'json_object' } | { type: 'json_schema'; name: string; schema: JsonObject; strict: boolean };

/** What is sent to a model, before it is put in one API's terms. */
export interface Prompt {
  model: string;
  instructions?: string;
  messages: CompletionRequest['messages'];
  tools?: CompletionRequest['tools'];
  parameters: ModelParameters;
  format?: JsonFormat;
  /** `key` names the instructions and tools. Where they are `marked`, the provider is to cache them. */
  cache?: { key: string; marked: boolean };
}

export function promptFor(model: ResolvedModel, request: CompletionRequest): Prompt {
  const { instructions, messages, tools, parameters = {}, json } = request;
  const format = json && formatFor(model, json);
  const inWords = json && format?.type !== 'json_schema' ? askForJson(json) : undefined;
  return {
    model: model.id,
    instructions: [instructions, inWords].filter(Boolean).join('\n\n') || undefined,
    messages,
    tools: tools?.length ? tools : undefined,
    parameters,
    format,
  };
}

/** The API's own parameter for JSON, where it can be used. It only gives objects, so a list is asked for in words. */
function formatFor({ id, api, jsonMode }: ResolvedModel, { name, schema }: JsonRequest): JsonFormat | undefined {
  if (jsonMode === 'prompt' || (schema && schema.type !== 'object')) return undefined;
  if (!schema || jsonMode === 'json_object') return api === 'anthropic' ? undefined : { type: 'json_object' };
  const strict = canEnforce(schema, rulesFor(api, id));
  if (api === 'anthropic' && !strict) return undefined;
  return { type: 'json_schema', name: name.replace(/[^\w-]/g, '_').slice(0, 64) || 'answer', schema, strict };
}

function rulesFor(api: ResolvedModel['api'], id: string): SchemaRules {
  if (api === 'anthropic') return ANTHROPIC_RULES;
  return id.startsWith('ft:') ? FINE_TUNE_RULES : OPENAI_RULES;
}

function askForJson({ schema }: JsonRequest): string {
  const ask = 'Reply with JSON only, with no code fence or other text around it.';
  return schema ? `${ask} It must follow this JSON Schema:\n${JSON.stringify(schema)}` : ask;
}
