import { NUMBER, type NumberStyle, valueOf } from './numbers.ts';
import type { Rewritten, Span } from './rewritten.ts';

// A plain text has no control characters, so these cannot be forged.
export const OPEN = '\u0002';
export const CLOSE = '\u0003';

/** The source of a pattern that matches one number in a reading. */
export const ANY_NUMBER = `${OPEN}[^${CLOSE}]*${CLOSE}`;

const NUMBER_LIST = /\[[\d,. -]+\]/g;
const AFTER_NUMBER = new RegExp(`(?<=${CLOSE})(?:[,.]-(?!${OPEN})| (?=%)| (-) (?=${OPEN}))`, 'g');
// `§29`, `kr. 500` and `500kr` are `§ 29`, `kr 500` and `500 kr`.
const ABBREVIATION = /(?<!\p{L})(k[rl])\./giu;
const UNIT_BEFORE = new RegExp(String.raw`${OPEN}(?<=(?:§|(?<!\p{L})(?:kr|kl|nok))${OPEN})`, 'giu');
const UNIT_AFTER = new RegExp(String.raw`${CLOSE}(?=(?:kr|kroner|nok|g)(?![\p{L}${OPEN}]))`, 'giu');

/**
 * Rewrites each number as its canonical form between `OPEN` and `CLOSE`, so that a search never matches only a part of
 * a number.
 */
export function withWholeNumbers(plain: Rewritten, style: NumberStyle): Rewritten {
  const text = plain.replace(ABBREVIATION, ([, unit = '']) => unit);
  if (!/\d/.test(text.text)) return text;
  return text
    .replace(NUMBER_LIST, ([list]) => list.replace(/, ?/g, ', '))
    .replace(NUMBER, (number) => OPEN + valueOf(number, style) + CLOSE)
    .replace(AFTER_NUMBER, ([, dash = '']) => dash)
    .replace(UNIT_BEFORE, ` ${OPEN}`)
    .replace(UNIT_AFTER, `${CLOSE} `);
}

export function numbersOf(reading: string): string[] {
  return reading.match(NUMBERS) ?? [];
}

const NUMBERS = new RegExp(ANY_NUMBER, 'g');

/** A text as the checks compare it, with its numbers in canonical form, and the plain text that it came from. */
export interface Reading {
  plain: Rewritten;
  read: Rewritten;
}

/** A place in the original text, with the words that a reader sees there. */
export interface Hit extends Span {
  words: string;
}

export function hitAt({ plain, read }: Reading, span: Span): Hit {
  const { start, end } = read.trace(span, plain);
  return { ...read.trace(span), words: plain.text.slice(start, end) };
}
