import type { Case, Step } from '#contracts';

/** A variant that sends these steps, and shares the rest with its original. It is yet to get an id. */
export function variantOf(
  { id, group = id, type, split, language, tags, setup, context }: Case,
  variant: string,
  steps: Step[],
): Case {
  return {
    id: '',
    type,
    split,
    language: variant === 'nynorsk' ? 'nn' : language,
    tags,
    group,
    variant,
    setup,
    context,
    steps,
  };
}

/** The messages that a variant may word otherwise. Replies and structured inputs stay as they are. */
export function messagesOf({ steps }: Case): string[] {
  return steps.flatMap(({ input }) => (typeof input === 'string' ? input : []));
}

/** Nothing if the messages are the original's own. */
export function reworded(original: Case, kind: string, messages: string[]): Case | undefined {
  if (messagesOf(original).every((message, index) => message === messages[index])) return undefined;
  const left = [...messages];
  const steps = original.steps.map((step) =>
    typeof step.input === 'string' ? { ...step, input: left.shift() } : step,
  );
  return { ...variantOf(original, kind, steps), id: `${original.id.slice(0, 80)}-${kind}` };
}

/** A question is too short to tell much by, so one that does not say is taken for bokmål unless it is plainly English. */
export function languageOf(testCase: Case): 'nb' | 'nn' | 'en' {
  const { language } = testCase;
  if (language) return language === 'en' || language === 'nn' ? language : 'nb';
  const text = messagesOf(testCase).join(' ');
  const count = (words: RegExp): number => text.match(words)?.length ?? 0;
  return count(/\b(?:the|what|how|when|where|can|does|my|you|and|of)\b/gi) >
    count(/\b(?:er|og|jeg|eg|hva|kan|det|hvor|har)\b/gi)
    ? 'en'
    : 'nb';
}
