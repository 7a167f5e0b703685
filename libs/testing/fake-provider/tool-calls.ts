import { randomUUID } from 'node:crypto';
import type { Entry } from './entries.ts';
import type { FakeAnswer } from './script.ts';

/** What a reasoning item must come back with, since nothing is stored. */
export const encrypted = { encrypted_content: 'fake' };

/** A thinking block's signature, which a change to its text breaks. */
export function signed(thinking = ''): string {
  return Buffer.from(thinking).toString('base64');
}

export function toolCallsOf({
  toolCalls,
}: FakeAnswer): { id: string; name: string; input: unknown; json: string }[] | undefined {
  return toolCalls?.map(({ name, arguments: input = {} }) => ({
    id: `call_${randomUUID()}`,
    name,
    input,
    json: typeof input === 'string' ? input : JSON.stringify(input),
  }));
}

/** Every call needs one result before the user speaks again, and every result needs its call. */
export function pairingProblem(entries: Entry[]): string | undefined {
  const open = new Set<string>();
  for (const entry of entries) {
    if ('call' in entry) open.add(entry.call);
    else if ('resultOf' in entry && !open.delete(entry.resultOf)) return `There is no tool call ${entry.resultOf}.`;
    else if ('role' in entry && entry.role === 'user' && open.size > 0) break;
  }
  return open.size > 0 ? 'A tool call has no result.' : undefined;
}
