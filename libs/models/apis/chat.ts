import type { OpenAI } from 'openai';
import { z } from 'zod';
import type { Turn, WantedTools } from '../completion.ts';
import { lenient } from '../lenient.ts';
import { CacheDetails, Count, openAiUsage, ReasoningDetails } from '../metering.ts';
import type { Prompt } from '../prompt.ts';
import type { Route } from '../routes.ts';
import { argumentsIn } from '../tools.ts';
import { type Api, BREAKPOINT, openAiCaching, routingFor, type Said } from './api.ts';
import { Part, textOf } from './parts.ts';

const STOPS = new Map<string, Said['stop']>([
  ['stop', 'answered'],
  ['eos', 'answered'],
  ['length', 'truncated'],
  ['model_length', 'truncated'],
  ['content_filter', 'filtered'],
  ['error', 'error'],
]);

const Message = z.object({
  content: z.union([z.string(), z.array(Part.extend({ thinking: lenient(z.array(Part)) }))]).nullish(),
  refusal: z.string().nullish(),
  reasoning_content: lenient(z.string()),
  reasoning: lenient(z.string()),
  tool_calls: lenient(z.array(z.unknown())),
});
const Choice = z.object({
  finish_reason: z.string().nullish(),
  message: Message.nullish(),
  error: z.unknown().optional(),
});
const Body = z.object({ choices: z.array(Choice) });
const Call = z.looseObject({
  id: z.string(),
  function: z.looseObject({ name: z.string().min(1), arguments: z.unknown() }),
});
const Calling = z.object({
  choices: z.tuple([z.object({ message: z.looseObject({ tool_calls: z.array(Call).min(1) }) })], z.unknown()),
});
const Usage = z.object({
  prompt_tokens: Count,
  completion_tokens: Count,
  total_tokens: lenient(Count),
  prompt_tokens_details: CacheDetails,
  completion_tokens_details: ReasoningDetails,
});

export const chat: Api = {
  path: '/chat/completions',
  requestBody,

  read(body) {
    const choice = Body.safeParse(body).data?.choices[0];
    if (!choice) return undefined;
    const { finish_reason: finish, message, error } = choice;
    const content = message?.content ?? '';
    const text = typeof content === 'string' ? content : textOf(content, 'text');
    if (message?.refusal) return { stop: 'refused', rawStop: 'refusal', text: text + message.refusal };
    // Some servers say `stop` beside a tool call.
    const rawStop = finish === 'stop' && message?.tool_calls?.length ? 'tool_calls' : (finish ?? 'null');
    // Gemini adds its reason, as in `content_filter: PROHIBITED_CONTENT`.
    const stop = error ? 'error' : STOPS.get(rawStop.replace(/^content_filter:.*/s, 'content_filter'));
    if (stop === 'answered' && !message) return undefined;
    const thinking = typeof content === 'string' ? [] : content.flatMap((part) => part.thinking ?? []);
    const reasoning = message?.reasoning_content || message?.reasoning || textOf(thinking, 'text');
    return { stop, rawStop, text, reasoning, error, wanted: rawStop === 'tool_calls' ? wantedIn(body) : undefined };
  },

  usage(reported) {
    const usage = Usage.safeParse(reported).data;
    if (!usage) return undefined;
    // xAI and some proxies leave reasoning out of `completion_tokens`, but not out of the total.
    const output = Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens);
    return openAiUsage(usage.prompt_tokens, output, usage.prompt_tokens_details, usage.completion_tokens_details);
  },
};

function wantedIn(body: unknown): WantedTools | undefined {
  const message = Calling.safeParse(body).data?.choices[0].message;
  if (!message) return undefined;
  const calls = message.tool_calls.map(({ id, function: called }) => ({
    id,
    name: called.name,
    arguments: argumentsIn(called.arguments),
  }));
  return { calls, verbatim: [message] };
}

function messagesFor(turn: Turn): OpenAI.ChatCompletionMessageParam[] {
  if (turn.role !== 'tools') return [turn];
  const calls = turn.calls.map(({ id, name, arguments: given = {} }) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: JSON.stringify(given) },
  }));
  return [
    ...((turn.verbatim as OpenAI.ChatCompletionMessageParam[] | undefined) ?? [
      { role: 'assistant', tool_calls: calls },
    ]),
    ...turn.calls.map(({ id, output }) => ({ role: 'tool' as const, tool_call_id: id, content: output })),
  ];
}

/** Mistral rejects OpenAI's newer fields wherever it is served, so also on an Azure connection that it shares with GPT. */
function takesNewerFields({ connection, families }: Route): boolean {
  return connection.dialect !== 'compatible' && (families.includes('openai') || !families.includes('mistral'));
}

function requestBody(prompt: Prompt, route: Route): OpenAI.ChatCompletionCreateParamsNonStreaming {
  const { model, instructions, tools, parameters, format } = prompt;
  const messages = prompt.messages.flatMap(messagesFor);
  const { maxOutputTokens, temperature, topP, reasoningEffort } = parameters;
  const content =
    instructions && prompt.cache?.marked
      ? [{ type: 'text' as const, text: instructions, ...BREAKPOINT }]
      : instructions;
  return {
    model,
    messages: content ? [{ role: 'system', content }, ...messages] : messages,
    tools: tools?.map((tool) => ({ type: 'function', function: tool })),
    temperature,
    top_p: topP,
    reasoning_effort: reasoningEffort as OpenAI.ReasoningEffort | undefined,
    response_format:
      format?.type === 'json_schema'
        ? { type: format.type, json_schema: { name: format.name, schema: format.schema, strict: format.strict } }
        : format,
    ...(takesNewerFields(route)
      ? { max_completion_tokens: maxOutputTokens, store: false }
      : { max_tokens: maxOutputTokens }),
    ...openAiCaching(prompt),
    ...routingFor(route.connection),
  };
}
