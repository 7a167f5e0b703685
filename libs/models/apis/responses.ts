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

/** By status, or for an incomplete response by its reason. */
const STOPS = new Map<string, Said['stop']>([
  ['completed', 'answered'],
  ['max_output_tokens', 'truncated'],
  ['max_messages', 'truncated'],
  ['reasoning_deadline_exceeded', 'truncated'],
  ['steered', 'truncated'],
  ['content_filter', 'filtered'],
  ['failed', 'error'],
]);

const Item = z.object({
  type: z.string(),
  phase: lenient(z.string()),
  content: z.array(Part.extend({ refusal: z.string().nullish() })).nullish(),
  summary: lenient(z.array(Part)),
});
const Body = z.object({
  status: z.string(),
  incomplete_details: lenient(z.object({ reason: z.string() })),
  output: z.array(Item),
});
const Whole = z.object({ output: z.array(z.looseObject({ type: z.string() })) });
const Calls = z.array(
  z.object({ type: z.literal('function_call'), call_id: z.string(), name: z.string().min(1), arguments: z.unknown() }),
);
const Usage = z.object({
  input_tokens: Count,
  output_tokens: Count,
  input_tokens_details: CacheDetails,
  output_tokens_details: ReasoningDetails,
});

export const responses: Api = {
  path: '/responses',
  requestBody,

  read(body) {
    const response = Body.safeParse(body).data;
    if (!response) return undefined;
    const { status, incomplete_details: incomplete, output } = response;
    const parts = output.flatMap((item) => (item.phase === 'commentary' ? [] : (item.content ?? [])));
    const text = textOf(parts, 'output_text');
    const refusal = parts.find((part) => part.type === 'refusal');
    if (refusal) return { stop: 'refused', rawStop: 'refusal', text: text + (refusal.refusal ?? '') };
    const call = status === 'completed' ? output.find((item) => item.type.endsWith('_call')) : undefined;
    const rawStop = call?.type ?? (status === 'incomplete' && incomplete ? incomplete.reason : status);
    const summary = output.flatMap((item) => item.summary ?? []);
    const reasoning = textOf(parts, 'reasoning_text') || textOf(summary, 'summary_text');
    return { stop: STOPS.get(rawStop), rawStop, text, reasoning, wanted: call && wantedIn(body) };
  },

  usage(reported) {
    const usage = Usage.safeParse(reported).data;
    if (!usage) return undefined;
    return openAiUsage(
      usage.input_tokens,
      usage.output_tokens,
      usage.input_tokens_details,
      usage.output_tokens_details,
    );
  },
};

function wantedIn(body: unknown): WantedTools | undefined {
  const { output } = Whole.parse(body);
  const calls = Calls.safeParse(output.filter(({ type }) => type.endsWith('_call'))).data;
  // Nothing is stored at the provider, so it would look in vain for a reasoning item that is no more than an id.
  const isWhole = output.every(
    (item) =>
      item.type !== 'reasoning' || item.encrypted_content || (Array.isArray(item.content) && item.content.length > 0),
  );
  return (
    calls && {
      calls: calls.map((call) => ({ id: call.call_id, name: call.name, arguments: argumentsIn(call.arguments) })),
      verbatim: isWhole ? output : undefined,
    }
  );
}

function itemsFor(turn: Turn): OpenAI.Responses.ResponseInput {
  if (turn.role !== 'tools') return [turn];
  const calls = turn.calls.map(({ id, name, arguments: given = {} }) => ({
    type: 'function_call' as const,
    call_id: id,
    name,
    arguments: JSON.stringify(given),
  }));
  return [
    ...((turn.verbatim as OpenAI.Responses.ResponseInput | undefined) ?? calls),
    ...turn.calls.map(({ id, output }) => ({ type: 'function_call_output' as const, call_id: id, output })),
  ];
}

function requestBody(prompt: Prompt, { connection }: Route): OpenAI.Responses.ResponseCreateParamsNonStreaming {
  const { model, instructions, tools, parameters, format } = prompt;
  const messages = prompt.messages.flatMap(itemsFor);
  const { maxOutputTokens, temperature, topP, reasoningEffort } = parameters;
  const content =
    instructions && prompt.cache?.marked
      ? [{ type: 'input_text' as const, text: instructions, ...BREAKPOINT }]
      : instructions;
  return {
    model,
    // JSON mode is refused unless the input itself asks for JSON: `instructions` does not count. Nor can it hold a mark.
    ...((format?.type === 'json_object' || prompt.cache) && content
      ? { input: [{ role: 'system', content }, ...messages] }
      : { instructions, input: messages }),
    // Strict mode would make every argument required.
    tools: tools?.map((tool) => ({ type: 'function', ...tool, strict: false })),
    max_output_tokens: maxOutputTokens,
    temperature,
    top_p: topP,
    reasoning: reasoningEffort ? { effort: reasoningEffort as OpenAI.ReasoningEffort } : undefined,
    text: format && { format },
    // In every dialect, since this API keeps what it is sent unless told not to.
    store: false,
    ...openAiCaching(prompt),
    ...routingFor(connection),
  };
}
