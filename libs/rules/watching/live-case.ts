import type { Answer, Case, Input, LiveSettings } from '#contracts';
import type { Message } from '#i18n';
import { readLanguage, WRITTEN_LANGUAGES } from '../language/index.ts';
import { problemsWithCase, saidIn } from '../scoring/index.ts';

/** A question and its answer, from a service in use. */
export interface LiveExchange {
  id: string;
  input: Input;
  answer: Answer;
  model?: string;
  language?: string;
}

/** The case that an exchange is scored as. */
export function liveCase(live: LiveSettings, { input, language }: Pick<LiveExchange, 'input' | 'language'>): Case {
  const { expected } = live;
  return {
    id: 'live',
    split: 'open',
    tags: [],
    language: language ?? live.language ?? (expected.inLanguage ? languageOf(saidIn({ input })) : undefined),
    steps: [{ input, expected }],
  };
}

export function problemsWithLive(live: LiveSettings): Message[] {
  return problemsWithCase(liveCase(live, { input: '?', language: live.language ?? 'nb' })).map((problem) => ({
    ...problem,
    at: { path: `live.${problem.at?.path?.replace('steps[0].', '')}` },
  }));
}

/** A short question often fits several, and then no language is asked of the answer. */
function languageOf(question: string): string | undefined {
  return WRITTEN_LANGUAGES.find((language) => readLanguage(question, language).is === 'wanted');
}
