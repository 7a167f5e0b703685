import type { Answer } from '#contracts';
import { isBlank } from './text.ts';

/** The answer's text, or its fields as JSON when it has none. */
export function outputOf({ text = '', fields }: Answer): string {
  return isBlank(text) && fields && Object.keys(fields).length > 0 ? JSON.stringify(fields) : text;
}

/** All that a user could see of an answer, with its output first. */
export function visibleIn(answer: Answer): string[] {
  const { text = '', rawText, fields, pause, citations } = answer;
  const beside = textsIn([isBlank(text) ? undefined : fields, pause?.options, citations], { numbers: true }).join('\n');
  return [outputOf(answer), ...[rawText, beside].flatMap((each) => each || [])];
}

/** The texts that a value holds at any depth, and not its keys. */
export function textsIn(value: unknown, also = { numbers: false }): string[] {
  if (typeof value === 'string' || (also.numbers && typeof value === 'number')) return [String(value)];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap((each) => textsIn(each, also)) : [];
}

/** The answer's fields, or else its text read as a JSON object or list. */
export function fieldsOf({ text = '', fields }: Answer): object | undefined {
  const value = fields ?? jsonOrUndefined(unfenced(text));
  return typeof value === 'object' && value !== null ? value : undefined;
}

/** What is inside a code fence that holds the whole text, or else the text. */
export function unfenced(text: string): string {
  const trimmed = text.trim();
  const [opening, fence] = /^(`{3,}|~{3,})(?:[ \t]*json[c5]?)?/i.exec(trimmed) ?? [];
  if (!opening || !fence || !trimmed.endsWith(fence)) return trimmed;
  // The closing fence may be the longer.
  let end = trimmed.length;
  while (trimmed[end - 1] === fence[0]) end--;
  return trimmed.slice(opening.length, end);
}

export function jsonOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** For an answer in JSON, its string values without the keys. */
export function proseOf(output: string): string {
  const fields = /^\s*[[{`~]/.test(output) && fieldsOf({ text: output });
  return fields ? textsIn(fields).join('\n') : output;
}
