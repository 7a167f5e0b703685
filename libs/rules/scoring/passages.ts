import type { Answer, Case, Step } from '#contracts';
import { saidIn } from './conversation.ts';
import { isBlank } from './text.ts';

/** A text that an answer is held against. Only one that the service reported has an id. */
export interface Passage {
  id?: string;
  text: string;
}

type Conversation = Pick<Case, 'context'> & { steps: Step[] };

export function sourceIds({ sources }: Answer): string[] | undefined {
  return sources?.map((source) => (typeof source === 'string' ? source : source.id));
}

/** What the user has said up to a step, which is counted from 0. */
export function saidUpTo({ steps }: Conversation, index: number): string[] {
  return steps.slice(0, index + 1).map((step) => saidIn(step));
}

/**
 * What the service has reported in the step's session, or else the case's own. Empty where it searched and found
 * nothing, and undefined where nobody can tell what it had.
 */
export function passagesOf(testCase: Conversation, answers: Answer[], index: number): Passage[] | undefined {
  const { steps, context } = testCase;
  if (steps[index]?.expected.faithful === 'input') return saidUpTo(testCase, index).map((text) => ({ text }));
  const start = steps.findLastIndex(({ newSession }, each) => each === 0 || (newSession && each <= index));
  const reported = new Map<string, Passage>();
  for (const { sources = [] } of answers.slice(start, index + 1).toReversed())
    for (const source of sources)
      if (typeof source !== 'string' && !isBlank(source.text) && !reported.has(source.text))
        reported.set(source.text, source);
  if (reported.size > 0) return [...reported.values()];
  return context?.map((text) => ({ text })) ?? (answers[index]?.sources?.length === 0 ? [] : undefined);
}
