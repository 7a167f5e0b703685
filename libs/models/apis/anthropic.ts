import type { Anthropic } from '@anthropic-ai/sdk';
import { z } from 'zod';
import type { Turn, WantedTools } from '../completion.ts';
import { lenient } from '../lenient.ts';
import { Count, tokenUsage } from '../metering.ts';
import type { Prompt } from '../prompt.ts';
import { argumentsIn } from '../tools.ts';
import type { Api, Said } from './api.ts';
import { Part, textOf } from './parts.ts';

/** The API requires a limit, and thinking counts against it. */
const DEFAULT_MAX_TOKENS = 16_000;

const STOPS = new Map<string, Said['stop']>([
  ['end_turn', 'answered'],
  ['stop_sequence', 'answered'],
  ['max_tokens', 'truncated'],
  ['model_context_window_exceeded', 'truncated'],
  // A classifier may give it in the middle of an answer.
  ['refusal', 'filtered'],
  ['schema_enforcement_failed', 'error'],
]);

const Body = z.object({
  content: z.array(Part.extend({ thinking: lenient(z.string()) })),
  stop_reason: z.string().nullish(),
});
const Whole = z.object({ content: z.array(z.looseObject({ type: z.string() })) });
const Calls = z.array(z.object({ id: z.string(), name: z.string().min(1), input: z.unknown() })).min(1);
const Usage = z.object({
  input_tokens: Count,
  output_tokens: Count,
  cache_read_input_tokens: lenient(Count),
  cache_creation_input_tokens: lenient(Count),
  output_tokens_details: lenient(z.object({ thinking_tokens: Count })),
});

export const anthropic: Api = {
  path: '/v1/messages',
  requestBody,

  read(body) {
    const message = Body.safeParse(body).data;
    if (!message) return undefined;
    const rawStop = message.stop_reason ?? 'null';
    const reasoning = message.content.map((block) => block.thinking ?? '').join('');
    const wanted = rawStop === 'tool_use' ? wantedIn(body) : undefined;
    return { stop: STOPS.get(rawStop), rawStop, text: textOf(message.content, 'text'), reasoning, wanted };
  },

  usage(reported) {
    const usage = Usage.safeParse(reported).data;
    if (!usage) return undefined;
    return tokenUsage({
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheRead: usage.cache_read_input_tokens,
      cacheWrite: usage.cache_creation_input_tokens,
      reasoning: usage.output_tokens_details?.thinking_tokens,
    });
  },
};

function wantedIn(body: unknown): WantedTools | undefined {
  const { content } = Whole.parse(body);
  const calls = Calls.safeParse(content.filter(({ type }) => type === 'tool_use')).data;
  return (
    calls && {
      calls: calls.map(({ id, name, input }) => ({ id, name, arguments: argumentsIn(input) })),
      verbatim: content,
    }
  );
}

function messagesFor(turn: Turn): Anthropic.MessageParam[] {
  // The API rejects an empty turn, which an earlier refusal leaves, and joins the turns around a missing one.
  if (turn.role !== 'tools') return turn.role === 'assistant' && !turn.content.trim() ? [] : [turn];
  const calls = turn.calls.map(({ id, name, arguments: input = {} }) => ({
    type: 'tool_use' as const,
    id,
    name,
    input,
  }));
  const results = turn.calls.map(({ id, output, failed }) => ({
    type: 'tool_result' as const,
    tool_use_id: id,
    content: output,
    is_error: failed,
  }));
  return [
    { role: 'assistant', content: (turn.verbatim as Anthropic.ContentBlockParam[] | undefined) ?? calls },
    { role: 'user', content: results },
  ];
}

function requestBody(prompt: Prompt): Anthropic.MessageCreateParamsNonStreaming {
  const { model, instructions, messages, tools, parameters } = prompt;
  const effort = parameters.reasoningEffort as Anthropic.OutputConfig['effort'];
  const format =
    prompt.format?.type === 'json_schema' ? { type: prompt.format.type, schema: prompt.format.schema } : undefined;
  return {
    model,
    max_tokens: parameters.maxOutputTokens ?? DEFAULT_MAX_TOKENS,
    system:
      instructions && prompt.cache?.marked
        ? [{ type: 'text', text: instructions, cache_control: { type: 'ephemeral' } }]
        : instructions,
    messages: messages.flatMap(messagesFor),
    tools: tools?.map(({ parameters: schema, ...tool }) => ({
      ...tool,
      input_schema: schema as Anthropic.Tool.InputSchema,
    })),
    output_config: effort || format ? { effort, format } : undefined,
  };
}
