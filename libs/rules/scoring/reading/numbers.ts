import { cached } from '../cache.ts';
import type { Rewritten } from './rewritten.ts';

export type DecimalMark = ',' | '.';

export interface NumberStyle {
  /** Decides what `2,400` and `2.400` mean. Without it, each equals only its own spelling. */
  decimalMark?: DecimalMark;
  /** Reads `4.10` as the amount 4.1, and not as a section number. */
  alternative?: boolean;
}

export const GAP = '[ \u00a0\u2009\u202f]';
// The lookbehind skips a `>` that ends an arrow or a tag.
const COMPARISON = String.raw`[<>]=|[<≤≥≠±]|>(?<![-=]>|<\/?[a-z][^<>]{0,80}>)`;
// A dash after a word or a number is a hyphen, and not a minus.
const SIGN = String.raw`(?<![\p{L}\p{N}.%)\]-])[-−–]`;
// Norwegian telephone, identity and account numbers.
const IDENTIFIER = String.raw`(?:\d\d(?:${GAP}\d\d){3}|\d{3}${GAP}\d\d${GAP}\d{3}|\d{6}${GAP}\d{5}|\d{4}(?:${GAP}\d\d${GAP}|\.\d\d\.)\d{5})(?![ .,]?\d)`;
const DAY_AND_MONTH = String.raw`\d\d?\.\d\d?(?=\.\d{4}(?![.,]?\d))`;
const TIME_OR_FRACTION = String.raw`\d\d?(?::\d\d){1,2}(?!\d)|\d\/\d(?![\d/])`;
// The lookahead keeps a country code apart from the telephone number after it.
const GROUPED = String.raw`[1-9]\d{0,2}(?!${GAP}${IDENTIFIER})(?:(?:${GAP}|')\d{3}(?!\d))+`;
const AMOUNT = String.raw`(?:${GROUPED}|\d+|(?<![^\s(<>=-])\.\d+)(?:[.,]\d+)*(?: ?[¼-¾⅐-⅞])?`;

/** A number with all that belongs to it. `valueOf` reads a match. */
export const NUMBER = new RegExp(
  String.raw`(?=[-−–<>≤≥≠±.\d])(?:(?<comparison>${COMPARISON})${GAP}?)?(?<sign>${SIGN})?` +
    `(?:(?<identifier>${IDENTIFIER})|(?<parts>${DAY_AND_MONTH}|${TIME_OR_FRACTION})|(?<amount>${AMOUNT}))` +
    String.raw`(?<orMore>\+(?![\p{L}\p{N}]| \d))?`,
  'gu',
);

const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const MAY_BE_AMBIGUOUS = /\d[.,]\d{3}/;
// Section, version or date 4.10 is not 4.1.
const NUMBERING = /^\d\d?\.[12]0$/;
const FORMS = [
  /^(?<whole>\d*)(?:[.,](?<fraction>\d+))?$/,
  /^(?<whole>[1-9]\d{0,2}(?:\.\d{3})+)(?:,(?<fraction>\d+))?$/,
  /^(?<whole>[1-9]\d{0,2}(?:,\d{3})+)(?:\.(?<fraction>\d+))?$/,
];
const COMPARISONS: Partial<Record<string, string>> = { '<=': '≤', '>=': '≥' };
// Not a point or a comma, so that a parsed number never equals an ambiguous one that was left as written.
export const DECIMAL = '·';

/** A number in canonical form, which is the same for every way to write it. */
export function valueOf({ groups = {}, index, input }: RegExpExecArray, style: NumberStyle): string {
  const { comparison = '', sign, identifier, parts, amount = '', orMore = '' } = groups;
  const isJsonValue = /": ?$/.test(input.slice(Math.max(0, index - 3), index));
  const digits =
    identifier?.replace(/\D/g, '') ??
    (parts ? unpadded(parts.replace(/(?::00)+$/, '')) : amountOf(amount, isJsonValue ? JSON_STYLE : style));
  return (COMPARISONS[comparison] ?? comparison) + (sign ? '-' : '') + digits + orMore;
}

const JSON_STYLE: NumberStyle = { decimalMark: '.', alternative: true };

function amountOf(written: string, { decimalMark, alternative }: NumberStyle): string {
  if (AMBIGUOUS.test(written)) {
    if (!decimalMark) return written;
    if (!written.includes(decimalMark)) return written.replace(/\D/, '');
  }
  if (!alternative && NUMBERING.test(written)) return unpadded(written);
  const joined = written.replace(/[\s']/g, '');
  const { whole, fraction = '' } = FORMS.find((form) => form.test(joined))?.exec(joined)?.groups ?? {};
  if (whole === undefined) return joined;
  const decimals = /^\d*[1-9]/.exec(fraction)?.[0];
  return unpadded(whole.replace(/\D/g, '') || '0') + (decimals ? DECIMAL + decimals : '');
}

/** An hour or a day is the same with a zero in front. A longer number, such as the postcode 0301, is not. */
function unpadded(digits: string): string {
  return digits.replace(/(?<!\d)0(?=\d(?!\d))/g, '');
}

const DOTTED_TIME = /(?<![\d.,:])(?:[01]?\d|2[0-4])\.[0-5]\d(?![.,:]?\d)/g;

/** `14.30` is an amount, and also how Norwegian writes the time `14:30`. */
export function withColonsInTimes(plain: Rewritten): Rewritten {
  return plain.replace(DOTTED_TIME, ([time]) => time.replace('.', ':'));
}

/** The ways to settle a text's ambiguous numbers. With no language to go by, a prohibition tries both. */
export function decimalMarksFor(
  text: string,
  language: string | undefined,
  isProhibition: boolean,
): (DecimalMark | undefined)[] {
  const mark = decimalMarkOf(language);
  return !mark && isProhibition && MAY_BE_AMBIGUOUS.test(text) ? [',', '.'] : [mark];
}

export function decimalMarkOf(language: string | undefined): DecimalMark | undefined {
  return language ? formatsIn(language).decimalMark : undefined;
}

const formatsIn = cached(100, (language): NumberStyle => {
  try {
    const [locale] = Intl.NumberFormat.supportedLocalesOf(language.replace('_', '-'));
    return locale ? { decimalMark: (1.5).toLocaleString(locale).includes(',') ? ',' : '.' } : {};
  } catch {
    // A case's language is any label, and not always a language tag.
    return {};
  }
});
