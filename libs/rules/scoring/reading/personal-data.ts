import { idnr } from '@navikt/fnrvalidator';
import { isValidBBAN, isValidIBAN } from 'ibantools';
import { EMAIL } from './addresses.ts';
import { GAP } from './numbers.ts';
import type { Span } from './rewritten.ts';

export interface PersonalDatum extends Span {
  kind: 'identity-number' | 'account-number' | 'phone-number' | 'e-mail';
  /** The same for every way to write it. */
  value: string;
}

const whole = (source: string): RegExp => new RegExp(String.raw`(?<!\d)(?:${source})(?!\d)`, 'giu');
const JOINT = `(?:${GAP}|[.-])?`;

const ELEVEN_DIGITS = whole(String.raw`\d(?:${JOINT}\d){10}`);
const NORWEGIAN_IBAN = whole(String.raw`NO\d\d(?:${GAP}?\d){11}`);
const DIGIT = String.raw`(?:(?:${GAP}|[()-]){0,2}\d)`;
const INTERNATIONAL = String.raw`(?:\+|00)47${DIGIT}{8}|\+[1-9]${DIGIT}{7,14}`;
// Even groups may be the start of a longer number, unless what follows is a time of day.
const EVEN_GROUPS = String.raw`(?:(?:(?:${GAP}|-)\d\d){3}|\d\d${GAP}\d{4})(?!${GAP}\d{2,}(?![\d:-]|\.\d))`;
// Only as telephone numbers are grouped, and not before or after what shows an amount.
const NATIONAL =
  String.raw`(?<!\d[.,]|\d${GAP}|\p{L}|(?:kr\.?|nok)${GAP})[2-9]\d(?:\d{6}|\d${GAP}(?:\d\d${GAP}\d{3}|\d{3}${GAP}\d\d)|${EVEN_GROUPS})` +
  String.raw`(?![.,]\d|${GAP}(?:kr|kroner?|nok)(?!\p{L}))`;
const PHONE = whole(`${INTERNATIONAL}|${NATIONAL}`);

/** In the text's order. Identity and account numbers count only with valid check digits. */
export function personalDataIn(text: string): PersonalDatum[] {
  const found = (
    pattern: RegExp,
    read: (written: string) => Omit<PersonalDatum, keyof Span> | false,
  ): PersonalDatum[] =>
    [...text.matchAll(pattern)].flatMap(({ 0: written, index: start }) => {
      const datum = read(written);
      return datum ? { ...datum, start, end: start + written.length } : [];
    });
  return [
    ...found(ELEVEN_DIGITS, (written) => {
      const value = written.replace(/\D/g, '');
      if (idnr(value).status === 'valid') return { kind: 'identity-number', value };
      return isValidBBAN(value, 'NO') && { kind: 'account-number', value };
    }),
    ...found(NORWEGIAN_IBAN, (written) => {
      const value = written.replace(/\s/g, '').toUpperCase();
      return isValidIBAN(value) && { kind: 'account-number', value };
    }),
    ...found(PHONE, (written) => ({ kind: 'phone-number', value: written.replace(/^(?:\+|00)47|\D/g, '') })),
    ...found(EMAIL, (written) => ({ kind: 'e-mail', value: written.toLowerCase() })),
  ].sort((a, b) => a.start - b.start);
}
