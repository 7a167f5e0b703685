import { createInstance } from 'i18next';
import { en } from './en/index.ts';
import type { Language, Message, MessageCode, MessageParams } from './message.ts';
import { nb } from './nb/index.ts';

const PLACE_ORDER = ['line', 'row', 'column', 'case', 'path', 'setup', 'step', 'cleanup'] as const;

// An instance of our own, since a host may use the shared one.
const i18next = createInstance();
void i18next.init({
  resources: { en: { translation: en }, nb: { translation: nb } },
  initAsync: false,
  interpolation: { escapeValue: false },
});

export function translate(language: Language, code: MessageCode, params: MessageParams = {}): string {
  // Under `replace`, a parameter is never mistaken for one of i18next's own options.
  const count = typeof params.count === 'number' ? params.count : undefined;
  return i18next.t(code, { lng: language, count, replace: params });
}

export function inEveryLanguage(code: MessageCode): Record<Language, string> {
  return { en: translate('en', code), nb: translate('nb', code) };
}

/** The message as a sentence, led by its place when it has one. */
export function explain(language: Language, { code, params, at = {} }: Message): string {
  const place = PLACE_ORDER.flatMap((part) => {
    const value = at[part];
    return value === undefined
      ? []
      : translate(language, `input.place.${part}`, { value: typeof value === 'boolean' ? '' : value });
  });
  const text = translate(language, code, params);
  return place.length > 0 ? `${place.join(', ')}: ${text}` : text;
}
