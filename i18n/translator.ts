import { createInstance } from 'i18next';
import { resources } from '#catalogues';
import type { en } from './en/index.ts';
import type { Language, Message, MessageCode, MessageParams } from './message.ts';

const PLACE_ORDER = ['line', 'row', 'column', 'case', 'path', 'setup', 'step', 'cleanup'] as const;

/** A parameter with one of these names holds a key, which is translated from this part of the catalogue. */
const WORDS_FOR = {
  permission: 'portal.permission',
  environment: 'input.environments',
  limit: 'input.limits',
  metric: 'scores.names',
  variant: 'variants.kinds',
};

// An instance of our own, since a host may use the shared one.
const i18next = createInstance();
void i18next.init({
  resources,
  initAsync: false,
  interpolation: { escapeValue: false },
});

/** A browser must have done this before it translates from any catalogue but `portal`. */
export async function loadPortalTexts(language: Language): Promise<void> {
  const inPortal = await (language === 'en' ? import('./en/in-portal.ts') : import('./nb/in-portal.ts'));
  i18next.addResourceBundle(language, 'translation', { ...inPortal });
}

export function catalogueOf(language: Language): typeof en {
  return i18next.getResourceBundle(language, 'translation') as typeof en;
}

export function translate(language: Language, code: MessageCode, params: MessageParams = {}): string {
  // Under `replace`, a parameter is never mistaken for one of i18next's own options.
  const count = typeof params.count === 'number' ? params.count : undefined;
  const replace = { ...params };
  for (const kind of Object.keys(WORDS_FOR) as (keyof typeof WORDS_FOR)[]) {
    const key = params[kind];
    if (typeof key === 'string') replace[kind] = inWords(language, kind, key);
  }
  return i18next.t(code, { lng: language, count, replace });
}

/** Translates a built-in key. A name that a host or a user has chosen stays as it is. */
export function inWords(language: Language, kind: keyof typeof WORDS_FOR, key: string): string {
  const words = (i18next.getResource(language, 'translation', WORDS_FOR[kind]) ?? {}) as Record<string, string>;
  return (Object.hasOwn(words, key) && words[key]) || key;
}

export function inEveryLanguage(code: MessageCode, params?: MessageParams): Record<Language, string> {
  return { en: translate('en', code, params), nb: translate('nb', code, params) };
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
