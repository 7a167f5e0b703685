import type { Overlook } from '../normalise.ts';
import { cutsNumberWord } from './number-words.ts';
import { decimalMarksFor, withColonsInTimes } from './numbers.ts';
import { type Variant, variantsFor, plainText } from './plain-text.ts';
import { ANY_NUMBER, CLOSE, numbersOf, OPEN, type Hit, hitAt, type Reading, withWholeNumbers } from './reading.ts';
import type { Span } from './rewritten.ts';

export interface SearchRules {
  language?: string;
  caseSensitive?: boolean;
  overlook?: Overlook;
  /** Where a text can be read in two ways, a prohibition finds it in either. */
  isProhibition: boolean;
}

const SAYS_SOMETHING = /[\p{L}\p{N}]/u;
const NAMES_MARKUP = /[*_`~\\[<&#]/;
const SPACING = /\p{White_Space}{2,}|[^\P{White_Space} ]/gu;
const ONE_NUMBER = new RegExp(`^${ANY_NUMBER}$`);
// The letter after a house number, as in 12b, or after a section number and a space, as in § 3 a.
const LETTER = String.raw`(?:(?<=§ ${OPEN}\d{1,4}${CLOSE}) )?[a-f](?![\p{L}${OPEN}-])`;
const MULTIPLIER = String.raw` (?:tusen|thousand|[mb]illion\p{L}{0,2}|milliard\p{L}{0,2}|mill|mrd)(?!\p{L})`;
// What joins two numbers into one figure, as in 24/1234, 3-5, 3 til 5 and mellom 3 og 5.
const JOINT = String.raw`(?:[/:]|\.?(?:-| til | to )|(?<=(?:mellom|between) (?:\p{L}{1,3} )?${ANY_NUMBER})\.? (?:og|and) )`;
const JOINED_TO_LAST = new RegExp(`(?<=${CLOSE}${JOINT})${OPEN}`, 'iuy');
const GOES_ON = new RegExp(`(?<=${CLOSE})(?:${JOINT}${OPEN}|${LETTER}|${MULTIPLIER})`, 'iuy');
const NUMBER_OR_RANGE = `${ANY_NUMBER}(?:${JOINT}${ANY_NUMBER}){0,2}(?:${LETTER}|${MULTIPLIER})?`;
// A prefix begins a word. Norwegian u- may also follow a compound's linking s or e, as in inntektsuavhengig.
const NEGATED = /(?<=(?<!\p{L})(?:u|mis|un|in|im|il|ir|dis|(?:ikkj?e|non)-?)|\p{L}{2}[se]u)\p{L}/iuy;
const LONGEST_TO_COMPARE = 200;

/** Looks for texts in one text, reading both sides alike. */
export class Search {
  private readonly readings: Reading[];
  private withoutStrayNumbers?: Reading[];
  private asWritten?: Reading[];
  private letterForLetter?: Reading[];

  constructor(
    private readonly text: string,
    private readonly rules: SearchRules,
  ) {
    this.readings = this.read(text);
  }

  find(wanted: string): Hit | undefined {
    // A text such as `**` or `—` has only marks, so it is searched for without removing any.
    if (!SAYS_SOMETHING.test(wanted))
      return this.findAny((this.letterForLetter ??= readLiterally(this.text)), readLiterally(wanted));
    const sought = this.read(wanted);
    const found = this.findAny(this.readingsFor(sought[0]?.read.text), sought);
    if (found || !NAMES_MARKUP.test(wanted)) return found;
    // The stars of a password may pair up in the answer, and pass for emphasis.
    const variants = [{ keepsMarkup: true }];
    return this.findAny((this.asWritten ??= this.read(this.text, variants)), this.read(wanted, variants));
  }

  /** The same words with another number. Best is a number that has the wanted digits in it, as 13 has 3. */
  nearest(wanted: string): Hit | undefined {
    const sought = this.read(wanted)[0]?.read.text ?? '';
    const [reading] = this.readingsFor(sought);
    const [number] = numbersOf(sought);
    if (!reading || !number || sought.length > LONGEST_TO_COMPARE) return undefined;
    const words = sought.split(new RegExp(ANY_NUMBER)).map((part) => part.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&'));
    const matches = [...reading.read.text.matchAll(new RegExp(words.join(NUMBER_OR_RANGE), 'gu'))];
    const isAnyNumber = ONE_NUMBER.test(sought) && matches.length > 1;
    const match =
      matches.find(([text]) => text.includes(number.slice(1, -1))) ?? (isAnyNumber ? undefined : matches[0]);
    return match && hitAt(reading, { start: match.index, end: match.index + match[0].length });
  }

  /** A bare number is not searched for in list numbers and footnotes, or item 3 would pass for the answer 3. */
  private readingsFor(sought = ''): Reading[] {
    if (this.rules.isProhibition || !ONE_NUMBER.test(sought)) return this.readings;
    return (this.withoutStrayNumbers ??= this.read(this.text, [{ dropsStrayNumbers: true }]));
  }

  private read(text: string, variants: Variant[] = variantsFor(text, this.rules.isProhibition)): Reading[] {
    const { language, caseSensitive, overlook, isProhibition } = this.rules;
    return variants.flatMap((variant) => {
      const plain = plainText(text, variant);
      const forms = [...new Set([plain, withColonsInTimes(plain)])];
      const numbered = decimalMarksFor(plain.text, language, isProhibition).flatMap((decimalMark) =>
        forms.map((form) => withWholeNumbers(form, { decimalMark, alternative: variant.alternative })),
      );
      return numbered.flatMap((each) => {
        const spaced = each.replace(SPACING, ' ');
        const read = caseSensitive ? spaced : spaced.toLowerCase();
        return [{ plain, read }, ...(overlook ? [{ plain, read: overlook(read) }] : [])];
      });
    });
  }

  private findAny(readings: Reading[], wanted: Reading[]): Hit | undefined {
    for (const reading of readings) {
      for (const { read } of wanted) {
        const span = read.text ? this.spanOf(read.text, reading.read.text) : undefined;
        if (span) return hitAt(reading, span);
      }
    }
    return undefined;
  }

  private spanOf(sought: string, text: string): Span | undefined {
    const { isProhibition } = this.rules;
    for (let start = text.indexOf(sought); start >= 0; start = text.indexOf(sought, start + 1)) {
      const span = { start, end: start + sought.length };
      if (cutsNumberWord(text, span, !isProhibition)) continue;
      if (isProhibition || !(isPartOfMore(sought, text, span) || isNegated(text, span))) return span;
    }
    return undefined;
  }
}

function readLiterally(text: string): Reading[] {
  const plain = plainText(text, { keepsMarkup: true, keepsTypography: true });
  return [{ plain, read: plain.replace(SPACING, ' ') }];
}

/** Whether a match is cut from a larger figure, as `5 uker` from `3-5 uker`. A bare number may match inside one. */
function isPartOfMore(sought: string, text: string, { start, end }: Span): boolean {
  JOINED_TO_LAST.lastIndex = start;
  GOES_ON.lastIndex = end;
  return (JOINED_TO_LAST.test(text) || GOES_ON.test(text)) && !ONE_NUMBER.test(sought);
}

/** Whether a prefix turns a match into its opposite, as in `ugyldig`. */
function isNegated(text: string, { start }: Span): boolean {
  NEGATED.lastIndex = start;
  return NEGATED.test(text);
}
