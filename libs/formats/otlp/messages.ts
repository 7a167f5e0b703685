import { type Answer, nestingOf } from '#contracts';
import { type Fields, isFields, textOf } from './values.ts';

export type Source = NonNullable<Answer['sources']>[number];

/** A message in either generation of the conventions. */
export interface Message {
  role?: string;
  /** Absent where it has none, or none was captured. */
  text?: string;
  /** What tools gave. */
  results: Source[];
  /** It holds nothing but tools' results, whatever its role. */
  isFromTool: boolean;
  /** It ends by asking for a tool. */
  callsTool: boolean;
  /** Other than reasoning. */
  hasParts: boolean;
  /** It has such parts, and none of them is for reading, as with an image. */
  isWordless: boolean;
  refused: boolean;
  finish?: string;
}

/** Thrown for content that is not what the conventions describe, most often since a length limit has cut it. */
export class Unreadable extends Error {}

const MOST_LEVELS = 64;

/** The conventions' reasons to finish. Many instrumentations pass on the provider's own word. */
const FINISHES: [string, RegExp][] = [
  ['tool_call', /^(tool[_-]?(calls?|use)|function_call)$/],
  ['content_filter', /^(content-filter|refusal|safety)$/],
  ['error', /^(failed|cancelled)$/],
];

/** Attributes hold JSON as a text where an SDK cannot send structures. */
function structured(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  let parsed: unknown;
  try {
    parsed = JSON.parse(value);
  } catch {
    throw new Unreadable();
  }
  if (nestingOf(parsed) > MOST_LEVELS) throw new Unreadable();
  return parsed;
}

export function objectsIn(value: unknown): Fields[] {
  const items = [structured(value) ?? []].flat().map(structured);
  if (!items.every(isFields)) throw new Unreadable();
  return items;
}

/** The newer form has `parts`, and the older `content`, which is a text or the provider's own parts. */
export function readMessage(message: Fields): Message {
  const { content, tool_calls: calls } = message;
  const [role, finish] = [textOf(message.role), finishOf(message.finish_reason)];
  const isOldResult = role === 'tool' && !message.parts;
  const given = isOldResult
    ? [{ type: 'tool_call_response', id: message.id ?? message.tool_call_id, response: content }]
    : (message.parts ?? (isFields(content) ? (content.parts ?? content) : content) ?? []);
  const parts = [given]
    .flat()
    .map(partOf)
    .filter(({ type }) => type !== 'reasoning');

  const words = parts.filter(({ type }) => type === 'text' || type === 'refusal');
  const texts = words.flatMap((part) => textOf(part.content ?? part.text ?? part.refusal) ?? []);
  const results = parts.filter(({ type }) => /^((server_)?tool_call_response|tool_result)$/.test(String(type)));
  const last = parts.at(-1);
  return {
    role,
    finish,
    text: texts.length > 0 ? texts.join('\n') : undefined,
    results: results.flatMap((part) =>
      toolResult(
        part.call_id ?? part.id,
        part.response ?? part.result ?? part.server_tool_call_response ?? part.content,
      ),
    ),
    isFromTool: parts.length > 0 && results.length === parts.length,
    callsTool:
      finish === 'tool_call' ||
      /^tool_(call|use)$/.test(String(last?.type)) ||
      (Array.isArray(calls) && calls.length > 0),
    hasParts: parts.length > 0,
    isWordless: parts.length > 0 && words.length === 0,
    refused: finish === 'content_filter' || words.some(({ type }) => type === 'refusal'),
  };
}

export function finishOf(reason: unknown): string | undefined {
  const given = textOf(reason)?.toLowerCase();
  return FINISHES.find(([, wording]) => wording.test(given ?? ''))?.[0] ?? given;
}

function partOf(part: unknown): Fields & { type?: string } {
  if (typeof part === 'string') return { type: 'text', content: part };
  if (!isFields(part)) throw new Unreadable();
  const type = textOf(part.type) ?? (part.text === undefined ? undefined : 'text');
  return { ...part, type: type?.replace(/^(in|out)put_text$/, 'text') };
}

export function toolResult(id: unknown, result: unknown): Source[] {
  if (result === undefined || result === null || result === '') return [];
  return [{ id: textOf(id) ?? 'tool', text: textOf(result) ?? JSON.stringify(result) }];
}

/** The conventions name only a document's id and score, and leave its text to each instrumentation. */
export function documentsIn(value: unknown): Source[] {
  return objectsIn(value).flatMap((document, index): Source[] => {
    const id = typeof document.id === 'number' ? String(document.id) : textOf(document.id);
    const text = textOf(document.content ?? document.text ?? document.page_content);
    if (text) return [{ id: id ?? String(index + 1), text }];
    return id ? [id] : [];
  });
}
