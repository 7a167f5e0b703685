import { SheetLocale } from '#contracts';
import type { CellFault } from '../tables/cell-faults.ts';
import { withLineFeeds } from '../text.ts';
import { numfmt } from './number-library.ts';

/** A format's code, or the number of a built-in format. */
export type NumberFormat = string | number;

export interface Shown {
  text: string;
  fault?: CellFault;
}

const DAYS_FROM_1900_TO_1904 = 1462;
const LONGEST_CODE = 255;

/** The other built-in numbers are East Asian formats, or reserved. */
const isBuiltIn = (id: number): boolean => id <= 22 || (id >= 37 && id <= 49);

/** A stored text as it is shown. `_x000D_` is how the format writes a character that XML cannot hold. */
export function shownText(stored: string): string {
  const text = stored.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  return withLineFeeds(text).trim();
}

/** A workbook does not store its regional settings, so a value is formatted with each locale to see if they differ. */
export function shownValue(
  value: number | boolean,
  numberFormat: NumberFormat,
  { locale = 'nb', from1904 }: { locale?: SheetLocale; from1904: boolean },
): Shown {
  const texts = SheetLocale.options.map((each) => formatted(value, numberFormat, each, from1904));
  const text = texts[SheetLocale.options.indexOf(locale)];
  if (!text) return { text: String(value), fault: 'format' };
  return texts.every((other) => other === text) ? { text } : { text, fault: 'locale' };
}

function formatted(
  value: number | boolean,
  numberFormat: NumberFormat,
  locale: SheetLocale,
  from1904: boolean,
): string | undefined {
  if (typeof value === 'boolean') return numfmt().format('General', value, { locale });
  if (typeof numberFormat === 'number' && !isBuiltIn(numberFormat)) return undefined;
  const code = typeof numberFormat === 'number' ? numfmt().getFormatFromId(numberFormat, locale) : numberFormat;
  if (!Number.isFinite(value) || code.length > LONGEST_CODE) return undefined;
  if (/^(general|@)$/i.test(code)) return general(value, locale);
  try {
    const isDate = numfmt().isDateFormat(code);
    const serial = isDate && from1904 && !/\[[hms]+\]/i.test(code) ? value + DAYS_FROM_1900_TO_1904 : value;
    const options = { locale, nbsp: false, dateErrorThrows: true, dateSpanLarge: false };
    return numfmt()
      .format(isDate && locale === 'nb' ? withDots(code) : code, serial, options)
      .replace(/\s+/g, ' ')
      .trim();
  } catch {
    return undefined;
  }
}

/** With no format, a long number is rounded to the width of its column, which depends on the font. */
function general(value: number, locale: SheetLocale): string | undefined {
  const plain = numfmt().format('General', value, { locale: 'en-US' });
  const isWhole = !plain.includes('E') && Number(plain) === Number(value.toPrecision(15));
  return isWhole ? numfmt().format('General', value, { locale }) : undefined;
}

/** In a date format, a bare slash stands for the region's own separator. */
function withDots(code: string): string {
  return code.replace(/"[^"]*"|\\.|AM\/PM|A\/P|\//gi, (token) => (token === '/' ? '\\.' : token));
}
