import {
  documentsIn,
  finishOf,
  type Message,
  objectsIn,
  readMessage,
  type Source,
  toolResult,
  Unreadable,
} from './messages.ts';
import type { Entry, Operation } from './records.ts';
import { type Fields, isFields, textOf } from './values.ts';

/** What an operation was, as far as this export tells. */
export type Call =
  | { kind: 'nothing' | 'no-content' | 'unreadable'; model?: string }
  | { kind: 'passages'; sources: Source[]; at?: number }
  | { kind: 'question'; input?: string; sources: Source[] }
  | {
      kind: 'answer';
      input?: string;
      sources: Source[];
      output?: string;
      refused: boolean;
      model?: string;
      at?: number;
    };

const ANSWERING = ['chat', 'text_completion', 'generate_content', 'invoke_agent', 'invoke_workflow'];
const DETAILS = 'gen_ai.client.inference.operation.details';
const OLD_MESSAGE = /^gen_ai\.(user|tool|assistant|system)\.message$/;

export function callOf(operation: Operation): Call {
  try {
    return read(operation);
  } catch (error) {
    if (error instanceof Unreadable) return { kind: 'unreadable' };
    throw error;
  }
}

function read({ entries: all, hasFailed }: Operation): Call {
  const facts: Fields = {};
  for (const { attributes } of all) Object.assign(facts, attributes);
  if (hasFailed || facts['error.type'] || [true, 'true'].includes(facts['etterprov.ignore'] as string))
    return { kind: 'nothing' };

  const entries = all.filter(
    ({ event }) => !event || event === DETAILS || event === 'gen_ai.choice' || OLD_MESSAGE.test(event),
  );
  const [name, at] = [textOf(facts['gen_ai.operation.name']), entries.at(-1)?.at];
  if (name && !ANSWERING.includes(name)) {
    const sources = [
      ...documentsIn(facts['gen_ai.retrieval.documents']),
      ...toolResult(facts['gen_ai.tool.call.id'] ?? facts['gen_ai.tool.name'], facts['gen_ai.tool.call.result']),
    ];
    return sources.length > 0 ? { kind: 'passages', sources, at } : { kind: 'nothing' };
  }

  const isAgent = Boolean(name?.startsWith('invoke_'));
  const finish = isAgent ? undefined : finishOf([facts['gen_ai.response.finish_reasons']].flat()[0]);
  const inputs = entries.flatMap(inputsOf);
  const outputs = entries.flatMap((entry) => outputsOf(entry, isAgent, finish));
  const asking = inputs.findLast(({ role, isFromTool }) => role === 'user' && !isFromTool);
  const input = asking?.text?.trim() ? asking.text : undefined;
  const sources = [...inputs, ...outputs].flatMap(({ results }) => results);
  const last = outputs.at(-1);
  if (last?.callsTool || last?.finish === 'error' || finish === 'tool_call') return { kind: 'nothing' };
  if (asking && !input) return { kind: 'no-content' };

  const model = textOf(facts['gen_ai.response.model'] ?? facts['gen_ai.request.model']);
  const isSpan = entries.some(({ event }) => !event);
  const afterTools = outputs.slice(outputs.findLastIndex(({ callsTool }) => callsTool) + 1);
  const reply = afterTools.findLast(({ text }) => text) ?? afterTools.findLast(({ isWordless }) => !isWordless);
  if (reply) {
    return { kind: 'answer', input, sources, output: reply.text, refused: reply.refused, model, at };
  }
  // A span comes whole, when it has ended. Log events come one by one, and the answer may be in a later export.
  if (isSpan) return { kind: !last && (name || input) ? 'no-content' : 'nothing', model };
  if (input || sources.length > 0) return { kind: 'question', input, sources };
  return { kind: name && !last ? 'no-content' : 'nothing' };
}

function inputsOf(entry: Entry): Message[] {
  const role = OLD_MESSAGE.exec(entry.event ?? '')?.[1];
  if (!role) return messagesIn(entry, 'gen_ai.input.messages');
  return [readMessage({ ...bodyOf(entry), role })];
}

/** An agent's several messages are the steps of its turn. `finish` is the call's, for messages that have none. */
function outputsOf(entry: Entry, isAgent: boolean, finish?: string): Message[] {
  if (entry.event !== 'gen_ai.choice') {
    const messages = messagesIn(entry, 'gen_ai.output.messages', finish);
    // A stream logs each item of its output by itself, and an item of reasoning is no empty answer.
    const isItem = entry.event && !entry.attributes['gen_ai.input.messages'];
    return (isAgent ? messages : replyAmong(messages)).filter(
      ({ hasParts, finish = 'stop' }) => hasParts || !isItem || finish !== 'stop',
    );
  }
  const { index, message, ...choice } = bodyOf(entry);
  if (typeof index === 'number' && index > 0) return [];
  return [readMessage({ ...choice, ...(isFields(message) ? message : { content: message ?? choice.content }) })];
}

/** A model's several messages are choices, of which the first is taken, or the items of one reply, such as its reasoning. */
function replyAmong(messages: Message[]): Message[] {
  const worded = messages.at(-1)?.callsTool ? undefined : messages.find(({ text }) => text);
  return worded ? [worded] : messages.slice(-1);
}

function messagesIn({ attributes, body }: Entry, name: string, finish?: string): Message[] {
  return objectsIn(attributes[name] ?? (isFields(body) ? body[name] : undefined)).map((message) =>
    readMessage({ ...message, finish_reason: message.finish_reason || finish }),
  );
}

function bodyOf({ body }: Entry): Fields {
  return objectsIn(body)[0] ?? {};
}
