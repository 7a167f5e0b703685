import { createInstance } from 'i18next';
import { resources } from '#catalogues';
import type { en } from './en/index.ts';
import type { Language, Message, MessageCode, MessageParams } from './message.ts';

const PLACE_ORDER = ['line', 'row', 'column', 'case', 'path', 'setup', 'step', 'cleanup'] as const;

// An instance of our own, since a host may use the shared one.
const i18next = createInstance();
void i18next.init({
  resources,
  initAsync: false,
  interpolation: { escapeValue: false },
});

/** A browser must have done this before it translates from any catalogue but `portal`. */
export async function loadPortalTexts(language: Language): Promise<void> {
  const { inPortal } = await (language === 'en' ? import('./en/in-portal.ts') : import('./nb/in-portal.ts'));
  i18next.addResourceBundle(language, 'translation', inPortal);
}

export function catalogueOf(language: Language): typeof en {
  return i18next.getResourceBundle(language, 'translation') as typeof en;
}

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
