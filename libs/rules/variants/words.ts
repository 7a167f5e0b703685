import type { Case, Expected } from '#contracts';
import { isPersonWord } from './people.ts';

/** A word of a message, with what stands before it. */
export interface Word {
  lead: string;
  text: string;
  /** It is a figure, a code or an address, or an expectation names it. */
  isFixed: boolean;
  startsSentence: boolean;
}

// An address, or anything with a digit in it, is taken whole.
const WORD = /(?<!\S)(?=\S*?(?:\d|@|:\/\/|www\.))\S+|[\p{L}\p{M}]+|$/gu;
const LETTERS = /^[\p{L}\p{M}]+$/u;
const CODE = /^\p{Lu}{2,}$/u;
const NUMBER_WORD = new RegExp(
  `^(?:${[
    'null|en|én|ett?|ein|éin|eitt|to|tre|fire|fem|seks|sju|syv|åtte|ni|ti|elleve|tolv|tretten|fjorten|sytten|atten|nitten',
    'femten|seksten|tjue|tyve|tretti|tredve|førti|femti|seksti|sytti|åtti|nitti|hundre|tusen|million(?:er|ar)?|milliard(?:er|ar)?',
    'halv[te]?|halvann(?:en|et)|første|fyrste|andre|tredje|fjerde|femte|sjette|sjuende|syvende|åttende|niende|tiende',
    'zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen',
    '(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|billion|half|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th',
  ].join('|')}){1,4}$`,
  'u',
);
const LOOSE_FIGURE = /^(?:[eé]i?n|ei?tt?|andre|f[øy]rste|one|first|second|may)$/;
const MONTH =
  /^(?:januar|februar|mars|april|mai|juni|juli|august|september|oktober|november|desember|january|february|march|may|june|july|october|december)$/;

/** These are sentences about the answer, so only the names and people in them are fixed. */
const PROSE = new Set<string>(['reference', 'criteria'] satisfies (keyof Expected)[]);
/** These hold ids and settings. */
const NOT_TEXT = new Set<string>(['sources', 'normalize', 'rubrics']);

/** Splits the case's messages into words. The last is empty, and holds what follows the others. */
export function wordReader({ steps, setup, context }: Case): (message: string) => Word[] {
  const expectations = steps.flatMap(({ expected }) => Object.entries(expected)).filter(([key]) => !NOT_TEXT.has(key));
  const literal = wordsIn([setup, expectations.filter(([key]) => !PROSE.has(key)).map(([, value]) => value)]);
  const prose = wordsIn([context, expectations.filter(([key]) => PROSE.has(key)).map(([, value]) => value)]);
  // A check for "frist" also finds it in "klagefristen".
  const stems = [...literal].filter((word) => word.length > 3);
  const isNamed = (text: string, startsSentence: boolean): boolean => {
    const word = text.normalize('NFC').toLowerCase();
    const isName = isPersonWord(text) || (!startsSentence && /^\p{Lu}/u.test(text));
    const isInProse = [word, `${word}s`, word.replace(/s$/, '')].some((form) => prose.has(form));
    return literal.has(word) || stems.some((stem) => word.includes(stem)) || (isName && isInProse);
  };

  return (message) => {
    const isShouted = message === message.toUpperCase();
    let end = 0;
    return [...message.matchAll(WORD)].map(({ 0: text, index }): Word => {
      const lead = message.slice(end, index);
      const startsSentence = end === 0 || /[.!?\n]/.test(lead);
      end = index + text.length;
      const isCode = !LETTERS.test(text) || (CODE.test(text) && !isShouted);
      return { lead, text, startsSentence, isFixed: isCode || isFigureWord(text) || isNamed(text, startsSentence) };
    });
  };
}

export function joined(words: Word[]): string {
  return words.map(({ lead, text }) => lead + text).join('');
}

/** The figures of a text, in digits and in words. Words that are also articles, or differ between the norms, are left out. */
export function figuresIn(text: string): string[] {
  const words = text.toLowerCase().match(/\d+(?:[ \u00a0]\d{3}\b|[.,:]\d+)*|\p{L}+/gu) ?? [];
  const figures = words.filter((word) => /^\d/.test(word) || (isFigureWord(word) && !LOOSE_FIGURE.test(word)));
  return [...new Set(figures.map((figure) => figure.replaceAll(/\s/g, '')))].sort();
}

function isFigureWord(text: string): boolean {
  const word = text.normalize('NFC').toLowerCase();
  return NUMBER_WORD.test(word) || MONTH.test(word);
}

/** The words of every text in a value. */
function wordsIn(value: unknown): Set<string> {
  const textsOf = (each: unknown): string[] =>
    typeof each === 'string' ? [each] : typeof each === 'object' && each ? Object.values(each).flatMap(textsOf) : [];
  // The letter of a pattern's \b or \s is no part of the word after it.
  const text = textsOf(value)
    .map((each) => `${each} ${each.replaceAll(/\\\w/g, ' ')}`)
    .join(' ');
  return new Set(
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/\p{L}+/gu),
  );
}
