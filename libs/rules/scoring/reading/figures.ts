import { EMAIL, WEB_ADDRESS } from './addresses.ts';
import { MONTHS, MULTIPLIERS, SECTION, STREET, UNITS } from './figure-words.ts';
import { withoutStrayNumbers } from './markup.ts';
import { NUMBER_IN_WORDS, valueOfWords } from './number-words.ts';
import { DECIMAL, decimalMarkOf, withColonsInTimes } from './numbers.ts';
import { plainText } from './plain-text.ts';
import { ANY_NUMBER, CLOSE, OPEN, withWholeNumbers } from './reading.ts';
import type { Rewritten, Span } from './rewritten.ts';

/** An amount, date, deadline, section or address. */
interface Figure extends Span {
  /** What a source must show, one of them being enough. */
  needs: string[];
  /** What it shows where it stands in a source. */
  shows: string[];
  /** The words around a number, and those with the number, where they are enough to know its place by. */
  place?: { empty: string; filled: string };
}

const NUMBER = new RegExp(`${OPEN}([^${CLOSE}]*)${CLOSE}`, 'g');
const after = (source: string): RegExp => new RegExp(source, 'uy');
const before = (source: string): RegExp => new RegExp(String.raw`(?<=(?<!\p{L})${source} ?)`, 'uy');
const DIGITS = `${OPEN}(\\d+)${CLOSE}`;

const AMOUNT = after(`(?: (${MULTIPLIERS.pattern}))?(?:[ -]?(${UNITS.pattern}))?`);
const UNIT_BEFORE = before('(kr|nok|€)');
// The first day of a range takes the month of the last.
const MONTH = after(
  String.raw`(?:\.|st|nd|rd|th)?(?: ?(?:-|til|og|to|and) ?${ANY_NUMBER}\.?)?(?: of)? ?(${MONTHS.pattern})`,
);
const MONTH_BEFORE = before(`(${MONTHS.pattern})`);
const YEAR = after(String.raw`\.${OPEN}\d{4}${CLOSE}`);
const ISO_YEAR_BEFORE = after(String.raw`(?<=${OPEN}\d{4}${CLOSE}-)`);
const SUBSECTION = after(`-${DIGITS}`);
const LETTER = after(String.raw` ?([a-f])(?![\p{L}${OPEN}-])`);
const SECTION_BEFORE = before(`(?:${SECTION})`);
const STREET_BEFORE = before(`(${STREET})`);

const DAY = /^(?:[1-9]|[12]\d|3[01])$/;
const DAY_AND_MONTH = /^\d\d?\.\d\d?$/;
const ARTICLE = /^(?:en|ein|ei)$/;

// A list of footnotes, the number of a step or a source, and the power in `m2`.
const NO_FIGURE =
  /(?<=[\p{L}.)] ?)\[\d\d?(?:, ?\d\d?){1,9}\](?=[.,;:\n]|$)|【\d\d?】|(?<=(?<!\p{L})(?:steg|step|kilde|kjelde|source) )\d\d?(?![.,]?\d)|(?<=[\d ]k?m)[23](?!\d)/gu;
const COUNTRY_CODE = /\+47 ?(?=(?:\d ?){8})/g;

const REACH = 30;
const SHORTEST_PLACE = 20;

/** Finding a span takes a pass over the text, so only so many are given. */
const MOST_UNKNOWN = 10;

/** Where the answer has figures that none of the sources has. */
export function figuresNotIn(sources: string[], answer: string, language?: string): Span[] {
  const lower = plainText(answer, { keepsLinks: true }).toLowerCase();
  const read = withFigures(
    withoutStrayNumbers(lower.replace(EMAIL, ' ').replace(WEB_ADDRESS, ' ')).replace(NO_FIGURE, ''),
    language,
    'answer',
  );
  const addresses = addressesIn(lower);
  const numbers: Figure[] = [];
  for (const figure of numbersIn(read)) if (figure.start >= (numbers.at(-1)?.end ?? 0)) numbers.push(figure);
  if (addresses.length + numbers.length === 0) return [];

  const given = sources.flatMap((source) => figuresOfSource(source, language));
  const shown = new Set(given.flatMap(({ shows, place }) => [...shows, ...Object.values(place ?? {})]));
  // A source may hold the number elsewhere, and still have another among these very words.
  const isSwapped = ({ place }: Figure): boolean =>
    Boolean(place && shown.has(place.empty) && !shown.has(place.filled));
  const unknown = (figures: Figure[], text: Rewritten): Span[] =>
    figures
      .filter((figure) => isSwapped(figure) || !figure.needs.some((key) => shown.has(key)))
      .slice(0, MOST_UNKNOWN)
      .map((figure) => text.trace(figure));
  return [...unknown(addresses, lower), ...unknown(numbers, read)].sort((a, b) => a.start - b.start);
}

/** `14.30` is an amount, and also the time `14:30`, so a source shows both. */
function figuresOfSource(source: string, language: string | undefined): Figure[] {
  const lower = plainText(source, { keepsLinks: true }).toLowerCase();
  const forms = new Set([lower, withColonsInTimes(lower), lower.replace(/(?<=\d):(?=\d\d(?!\d))/g, '.')]);
  return [...addressesIn(lower), ...[...forms].flatMap((form) => numbersIn(withFigures(form, language, 'source')))];
}

function withFigures(text: Rewritten, language: string | undefined, side: 'answer' | 'source'): Rewritten {
  return withWholeNumbers(text.replace(COUNTRY_CODE, ''), { decimalMark: decimalMarkOf(language) })
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(NUMBER_IN_WORDS, (words) =>
      isFigure(words, language, side) ? OPEN + valueOfWords(words) + CLOSE : words[0],
    );
}

function addressesIn({ text }: Rewritten): Figure[] {
  return [EMAIL, WEB_ADDRESS].flatMap((pattern) => Array.from(text.matchAll(pattern), addressAt));
}

function numbersIn({ text }: Rewritten): Figure[] {
  return Array.from(text.matchAll(NUMBER), (number) => ({ ...figureAt(number), place: placeOf(number) }));
}

/** It reaches no further than the sentence, since an answer may quote only that. */
function placeOf({ 0: number, index, input }: RegExpExecArray): Figure['place'] {
  const end = index + number.length;
  const lead = input.slice(Math.max(index - REACH, 0), index).replace(/^.*\p{L}[.!?] /u, '');
  const tail = input.slice(end, end + REACH).replace(/[.!?](?: .*)?$/, '');
  if (lead.length + tail.length < SHORTEST_PLACE) return undefined;
  return { empty: `${lead}\n${tail}`, filled: `${lead}\n${number}\n${tail}` };
}

/** In an answer, a number in words counts only before a unit. `en uke` is a deadline, `en dag` rarely, and English `to` never 2. */
function isFigure(words: RegExpExecArray, language: string | undefined, side: 'answer' | 'source'): boolean {
  const [written] = words;
  if (written === 'to' && language?.startsWith('en')) return false;
  const [measure, , unit] = matchAt(AMOUNT, words.input, words.index + written.length) ?? [];
  if (side === 'source') return Boolean(measure) || !ARTICLE.test(written);
  return ARTICLE.test(written) ? ['weeks', 'months'].includes(UNITS.meaningOf(unit) ?? '') : Boolean(measure);
}

function addressAt({ 0: written, index }: RegExpExecArray): Figure {
  const address = written.replace(/^https?:\/\//, '').replace(/^www\./, '');
  const site = address.replace(/^.*@|\/.*/g, '');
  return {
    start: index,
    end: index + written.length,
    needs: [address],
    shows: [address, address.replace(/[?#].*/, ''), site],
  };
}

function figureAt({ 0: { length }, 1: written = '', index: start, input }: RegExpExecArray): Figure {
  const value = written.replace(/^[<>≤≥≠±]|\+$/g, '');
  const end = start + length;
  const ahead = (pattern: RegExp): RegExpExecArray | null => matchAt(pattern, input, end);
  const behind = (pattern: RegExp): RegExpExecArray | null => matchAt(pattern, input, start);
  const alone = [value, value.replace('-', '')];
  const named = (key: string, rest: RegExpExecArray | null, ...also: string[]): Figure => {
    return { start, end: end + (rest?.[0].length ?? 0), needs: [key], shows: [key, ...alone, ...also] };
  };

  const [subsection, letter] = [ahead(SUBSECTION), ahead(LETTER)];
  if (subsection && behind(ISO_YEAR_BEFORE)) return named(`${subsection[1]}.${value}.`, subsection);
  if (DAY_AND_MONTH.test(value) && ahead(YEAR)) return named(`${value}.`, null);
  const month = DAY.test(value) ? (ahead(MONTH) ?? behind(MONTH_BEFORE)) : null;
  if (month) return named(`${value}.${MONTHS.meaningOf(month[1])}.`, month[0].includes(OPEN) ? null : month);

  const street = behind(STREET_BEFORE);
  const whole = subsection ? `${value}-${subsection[1]}` : value + (letter?.[1] ?? '');
  if (street) return named(`${street[1]} ${whole}`, subsection ?? letter, `${street[1]} ${value}`);
  if (behind(SECTION_BEFORE)) {
    return { ...named(`§${whole}`, subsection ?? letter, `§${value}`), needs: [`§${whole}`, `${whole} ?`] };
  }

  const [rest = '', multiplier, unitAfter] = ahead(AMOUNT) ?? [];
  const unit = UNITS.meaningOf(unitAfter ?? behind(UNIT_BEFORE)?.[1]);
  const amount = multiplier ? multiplied(value, Number(MULTIPLIERS.meaningOf(multiplier))) : value;
  // A source may leave the unit to a heading, or to the other end of a range.
  const needs = unit ? [`${amount} ${unit}`, `${amount} ?`] : [amount];
  // At the end of a sentence, `30.04.` is a date or an amount.
  const day = value.replace(DECIMAL, '.').replace('.0', '.');
  const date = DAY_AND_MONTH.test(day) && input[end] === '.' ? [`${day}.`] : [];
  const forms = [amount, amount.replace('-', ''), ...(whole === value ? [] : [whole])];
  return {
    start,
    end: end + rest.length,
    needs: [...needs, ...date],
    shows: [...alone, ...date, amount, ...forms.map((form) => `${form} ${unit ?? '?'}`)],
  };
}

function multiplied(value: string, factor: number): string {
  const product = Math.round(Number(value.replace(DECIMAL, '.')) * factor);
  return Number.isNaN(product) ? `${value}×${factor}` : String(product);
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}
