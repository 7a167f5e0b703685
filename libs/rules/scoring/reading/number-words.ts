import type { Span } from './rewritten.ts';

/** Each value's words, in bokmål, nynorsk and English. */
const UNDER_TWENTY = `en én ein éin ei ett eitt one, to two, tre three, fire four, fem five, seks six, sju syv seven,
  åtte eight, ni nine, ti ten, elleve eleven, tolv twelve, tretten thirteen, fjorten fourteen, femten fifteen,
  seksten sixteen, sytten seventeen, atten eighteen, nitten nineteen`;
const WHOLE_TENS = `tjue tyve twenty, tretti tredve thirty, førti forty, femti fifty, seksti sixty, sytti seventy,
  åtti eighty, nitti ninety`;

const wordsIn = (list: string): string[] => list.match(/\p{L}+/gu) ?? [];
const anyOf = (list: string): string => `(?:${wordsIn(list).join('|')})`;
const valued = (list: string, first: number, step: number): [string, number][] =>
  list
    .split(',')
    .flatMap((words, index) => wordsIn(words).map((word): [string, number] => [word, first + index * step]));

const VALUES = new Map([...valued(UNDER_TWENTY, 1, 1), ...valued(WHOLE_TENS, 20, 10)]);
const SMALL = anyOf(UNDER_TWENTY);
const TENS = anyOf(WHOLE_TENS);
const LARGE = anyOf('hundre tusen hundred thousand');
const WORD = `(?:${SMALL}|${TENS}|${LARGE})`;

// How many characters are read on each side of a match's edge. The limit keeps a search linear.
const REACH = 40;

const joinedBy = (joint: string): RegExp =>
  new RegExp(String.raw`(?<!\p{L})${WORD}(?:(?:${joint})${WORD}){0,5}(?!\p{L})`, 'giu');
const ONE_WORD = joinedBy('(?:og)?');
const RANGE = `-| til | to |(?<=(?:mellom|between) ${WORD}) (?:og|and) `;
const SEVERAL_WORDS = joinedBy(`(?:og)?|${RANGE}| (?=${LARGE})|(?<=${TENS}) |(?<=${LARGE}) (?:og |and )?`);
const AT_AN_EDGE = new RegExp(String.raw`^${WORD}{1,6}(?!\p{L})|${WORD}$`, 'iu');

/**
 * Whether a span begins or ends inside a number in words, as `to uker` does in `tjueto uker`. Several words, such as
 * `to-tre` or `hundre og to`, may be one number or two, so they are one only where `joinsWords`.
 */
export function cutsNumberWord(text: string, { start, end }: Span, joinsWords: boolean): boolean {
  if (!AT_AN_EDGE.test(text.slice(start, end))) return false;
  return [start, end].some((edge) => {
    const from = Math.max(0, edge - REACH);
    const numbers = [...text.slice(from, edge + REACH).matchAll(joinsWords ? SEVERAL_WORDS : ONE_WORD)];
    return numbers.some(({ 0: { length }, index }) => from + index < edge && edge < from + index + length);
  });
}

/** A number under 100 in words, in a text in lower case. `valueOfWords` reads a match. */
export const NUMBER_IN_WORDS = new RegExp(
  String.raw`(?<!\p{L})(?:(?<tens>${TENS})(?:-?(?<ones>${SMALL}))?|(?<small>${SMALL}))(?!\p{L})`,
  'gu',
);

export function valueOfWords({ groups = {} }: RegExpExecArray): number {
  return [groups.tens, groups.ones, groups.small].reduce((sum, word) => sum + (VALUES.get(word ?? '') ?? 0), 0);
}
