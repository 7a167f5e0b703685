import { BETWEEN_WORDS } from '#contracts';
import { isRecord } from './entry.ts';
import { truthNamed } from './words.ts';

/** Gives a value in its stored form, or undefined if it is absent. What it cannot read is left for the schema to refuse. */
export type Form = (value: unknown) => unknown;

export const asIs: Form = (value) =>
  value == null || (typeof value === 'string' && !value.trim()) ? undefined : value;

export const text: Form = (value) =>
  typeof value === 'number' || typeof value === 'boolean' ? String(value) : asIs(value);

export const word =
  (read: (word: string) => unknown): Form =>
  (value) => {
    const written = text(value);
    return typeof written === 'string' ? (read(written.trim()) ?? written) : written;
  };

export const truth = word((written) => {
  const named = truthNamed(written);
  return named && named === 'true';
});

/** A cell gives a number as text, perhaps with a decimal comma. */
export const amount: Form = (value) =>
  typeof value === 'string' && /^\s*\d{1,6}(?:[.,]\d{1,2}|\.\d+)?\s*$/.test(value)
    ? Number(value.replace(',', '.'))
    : asIs(value);

export const listOf =
  (item: Form): Form =>
  (value) => {
    const items = (Array.isArray(value) ? value : [value]).map(item).filter((read) => read !== undefined);
    return items.length > 0 ? items : undefined;
  };

export const setOf =
  (item: Form): Form =>
  (value) => {
    const items = listOf(item)(value);
    return Array.isArray(items) ? [...new Set(items)] : items;
  };

/** One text may hold several words. The items of a list are taken as they are. */
export const inWords =
  (list: Form): Form =>
  (value) =>
    list(typeof value === 'string' ? value.split(BETWEEN_WORDS) : value);

export function record(forms: Record<string, Form>): Form {
  const formOf = new Map(Object.entries(forms));
  return (value) => {
    if (!isRecord(value)) return asIs(value);
    const result: Record<string, unknown> = {};
    for (const key of Object.keys(value)) {
      const form = formOf.get(key);
      const read = form ? form(value[key]) : value[key];
      if (read !== undefined) result[key] = read;
    }
    return result;
  };
}

export const texts = listOf(text);
