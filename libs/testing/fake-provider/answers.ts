import type { TokenUsage } from '#contracts';
import { encrypted, signed, toolCallsOf } from './tool-calls.ts';
import type { Api, FakeAnswer, FakeRequest, RawReply } from './script.ts';

const CREATED = 1_798_761_600;

const ENDINGS: Record<NonNullable<FakeAnswer['ending']> | 'tool-call', Record<Api, string>> = {
  answered: { 'openai-chat': 'stop', 'openai-responses': 'completed', anthropic: 'end_turn' },
  truncated: { 'openai-chat': 'length', 'openai-responses': 'incomplete:max_output_tokens', anthropic: 'max_tokens' },
  filtered: { 'openai-chat': 'content_filter', 'openai-responses': 'incomplete:content_filter', anthropic: 'refusal' },
  'tool-call': { 'openai-chat': 'tool_calls', 'openai-responses': 'completed', anthropic: 'tool_use' },
  error: { 'openai-chat': 'error', 'openai-responses': 'failed:server_error', anthropic: 'schema_enforcement_failed' },
};

/** What is settled the same way for every API. */
interface Settled {
  model: string;
  ending: string;
  usage: TokenUsage | null;
}

const BODIES = { 'openai-chat': chatBody, 'openai-responses': responsesBody, anthropic: anthropicBody };

export function answerReply(request: FakeRequest, answer: FakeAnswer): RawReply {
  const { api, url } = request;
  const served = answer.servedModel ?? request.model;
  const namesDeployment = api === 'openai-responses' && url.startsWith('/openai/');
  const body = BODIES[api](answer, {
    model: namesDeployment ? request.model : served,
    ending: answer.rawEnding ?? ENDINGS[answer.ending ?? (answer.toolCalls ? 'tool-call' : 'answered')][api],
    usage: answer.usage === undefined ? defaultUsage(request, answer) : answer.usage,
  });
  return { status: 200, headers: namesDeployment ? { 'x-ms-served-model': served } : undefined, body };
}

function defaultUsage({ instructions, messages }: FakeRequest, { text, refusal, reasoning }: FakeAnswer): TokenUsage {
  const tokens = (...texts: (string | undefined)[]): number =>
    Math.max(1, Math.ceil(texts.reduce((length, part) => length + (part?.length ?? 0), 0) / 4));
  return {
    input: tokens(instructions, ...messages.map(({ content }) => content)),
    output: tokens(text, refusal, reasoning),
  };
}

/** Chat and Responses count alike, under different names. */
function openAiUsage(usage: TokenUsage, input: string, output: string, cost?: number): object {
  const allInput = usage.input + (usage.cacheRead ?? 0) + (usage.cacheWrite ?? 0);
  return {
    [input]: allInput,
    [output]: usage.output,
    total_tokens: allInput + usage.output,
    [`${input}_details`]: { cached_tokens: usage.cacheRead, cache_write_tokens: usage.cacheWrite },
    [`${output}_details`]: { reasoning_tokens: usage.reasoning },
    cost,
  };
}

function chatBody(answer: FakeAnswer, { model, ending, usage }: Settled): object {
  const { text = null, refusal = null, reasoning } = answer;
  const content = answer.contentParts
    ? {
        content: [
          ...when(reasoning, { type: 'thinking', thinking: [{ type: 'text', text: reasoning }] }),
          ...when(text, { type: 'text', text }),
        ],
      }
    : { content: text, reasoning_content: reasoning };
  const calls = toolCallsOf(answer)?.map(({ id, name, json }) => ({
    id,
    type: 'function',
    function: { name, arguments: json },
  }));
  const message = { role: 'assistant', ...content, refusal, tool_calls: calls };
  return {
    id: 'chatcmpl-fake',
    object: 'chat.completion',
    created: CREATED,
    model,
    choices: [{ index: 0, finish_reason: ending, logprobs: null, message }],
    usage: usage ? openAiUsage(usage, 'prompt_tokens', 'completion_tokens', answer.cost) : undefined,
  };
}

function responsesBody(answer: FakeAnswer, { model, ending, usage }: Settled): object {
  const { text, refusal, reasoning, commentary } = answer;
  const [status, reason] = ending.split(':');
  const message = (phase: string, part: object): object => ({
    type: 'message',
    id: 'msg_fake',
    role: 'assistant',
    status: 'completed',
    phase,
    content: [part],
  });
  const calls = toolCallsOf(answer) ?? [];
  return {
    id: 'resp_fake',
    object: 'response',
    created_at: CREATED,
    model,
    status,
    error: status === 'failed' ? { code: reason, message: 'The response failed.' } : null,
    incomplete_details: status === 'incomplete' ? { reason } : null,
    output: [
      ...when(reasoning, {
        type: 'reasoning',
        id: 'rs_fake',
        summary: [{ type: 'summary_text', text: reasoning }],
        ...encrypted,
      }),
      ...when(commentary, message('commentary', { type: 'output_text', text: commentary, annotations: [] })),
      ...when(text, message('final_answer', { type: 'output_text', text, annotations: [] })),
      ...when(refusal, message('final_answer', { type: 'refusal', refusal })),
      ...calls.map(({ id, name, json }) => ({
        type: 'function_call',
        id: `fc_${id}`,
        call_id: id,
        name,
        arguments: json,
      })),
    ],
    usage: usage ? openAiUsage(usage, 'input_tokens', 'output_tokens', answer.cost) : undefined,
  };
}

function anthropicBody(answer: FakeAnswer, { model, ending, usage }: Settled): object {
  const { refusal, reasoning, text = refusal } = answer;
  const stopReason = refusal === undefined ? ending : 'refusal';
  return {
    id: 'msg_fake',
    type: 'message',
    role: 'assistant',
    model,
    content: [
      ...when(reasoning, { type: 'thinking', thinking: reasoning, signature: signed(reasoning) }),
      ...when(text, { type: 'text', text, citations: null }),
      ...(toolCallsOf(answer) ?? []).map(({ id, name, input }) => ({ type: 'tool_use', id, name, input })),
    ],
    stop_reason: stopReason,
    stop_sequence: null,
    stop_details: stopReason === 'refusal' ? { type: 'refusal', category: null, explanation: null } : null,
    usage: usage
      ? {
          input_tokens: usage.input,
          cache_read_input_tokens: usage.cacheRead ?? null,
          cache_creation_input_tokens: usage.cacheWrite ?? null,
          output_tokens: usage.output,
          output_tokens_details: usage.reasoning === undefined ? null : { thinking_tokens: usage.reasoning },
          cost: answer.cost,
        }
      : undefined,
  };
}

function when(text: string | null | undefined, item: object): object[] {
  return text == null ? [] : [item];
}
