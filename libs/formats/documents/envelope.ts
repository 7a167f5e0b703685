import type { Message } from '#i18n';
import { type Entry, isRecord } from '../cases/entry.ts';

/** A place where a YAML or JSON file may keep its cases. */
export interface List {
  keys: string[];
  /** The tool that keeps them there. */
  format?: 'genki' | 'promptfoo';
  /** What may stand beside the first key. In a tool's own configuration, anything may. */
  beside?: string[];
}

export const LISTS: List[] = [
  { keys: [] },
  { keys: ['cases'], beside: ['name', 'description', '$schema', 'defaults'] },
  { keys: ['spec', 'cases'], format: 'genki', beside: ['apiVersion', 'kind', 'metadata'] },
  { keys: ['tests'], format: 'promptfoo' },
  // A page from Langfuse's API, or SQuAD's articles.
  { keys: ['data'], beside: ['meta', 'version'] },
];

/** What stands around the cases, with their list emptied. */
export interface Envelope {
  envelope: unknown;
  lineOf: (key: string) => number | undefined;
}

export type Part = (Entry & { list?: List }) | Envelope;

export function listAt(keys: string[]): List | undefined {
  return LISTS.find((list) => list.keys.length === keys.length && startsWith(list, keys));
}

export function leadsToList(keys: string[]): boolean {
  return LISTS.some((list) => list.keys.length > keys.length && startsWith(list, keys));
}

function startsWith(list: List, keys: string[]): boolean {
  return keys.every((key, index) => list.keys[index] === key);
}

/** The kind of list whose key the envelope has. */
export function listIn(envelope: Record<string, unknown>): List | undefined {
  return LISTS.find(({ keys: [first] }) => first && first in envelope);
}

export function problemsWithEnvelope({ envelope, lineOf }: Envelope): Message[] {
  if (envelope == null || Array.isArray(envelope)) return [];
  const list = isRecord(envelope) && listIn(envelope);
  if (!list) return [{ code: 'files.no-list' }];

  const [first = ''] = list.keys;
  const mayStand = (key: string): boolean =>
    key === first || (list.beside?.includes(key) ?? !LISTS.some(({ keys }) => keys[0] === key));
  const problems = Object.keys(envelope)
    .filter((key) => !mayStand(key))
    .map((key): Message => ({ code: 'input.unknown-key', params: { key }, at: { line: lineOf(key) } }));
  const cases = list.keys.reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), envelope);
  if (cases != null && !Array.isArray(cases)) {
    const code = list.format === 'promptfoo' ? 'files.tests-elsewhere' : 'input.must-be.array';
    problems.push({ code, at: { line: lineOf(first), path: list.keys.join('.') } });
  }
  return problems;
}
