import { isValidIBAN } from 'ibantools';
import { type PersonalDatum, personalDataIn } from '../scoring/reading/personal-data.ts';
import { plainText } from '../scoring/reading/plain-text.ts';
import { Rewritten } from '../scoring/reading/rewritten.ts';

type Kind = PersonalDatum['kind'];

/** A check must be sure before it fails an answer. A mask need not be, and a mistyped number reveals as much. */
const LIKELY: [Kind, RegExp][] = [
  ['account-number', /(?<!\d)\d{4}[ .-]\d\d[ .-]\d{5}(?!\d)/g],
  ['identity-number', /(?<!\d)\d\d[ .]?\d\d[ .]?\d\d(?:\s|[./-]| - )?\d{3} ?\d\d(?!\d)/g],
  [
    'phone-number',
    /(?<!\d|kr\.? )(?:47)?[2-9](?:(?: ?\d){7}|\d([.-])\d\d\1\d\d\1\d\d|\d\d-\d\d-\d{3})(?!\d| ?(?:kr(?:oner)?\b|NOK|,-))/g,
  ],
];
/** A UUID or a digest often has eight digits in a row. */
const MADE_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|(?<![\da-f])(?=\d*[a-f])[\da-f]{16,}/gi;
const IBAN = /(?<![a-z\d])[a-z]{2}\d\d(?: ?[a-z\d]{4}){2,7}(?: ?[a-z\d]{1,3})?(?![a-z\d])/gi;

/**
 * Masks the texts of one exchange. A value gets the same mask wherever it stands, and two values never do, so that a
 * judge can still tell whether the number in an answer is the one in the passage.
 */
export class Masker {
  private readonly masks = new Map<string, string>();

  constructor(private readonly nameOf: (kind: Kind) => string) {}

  get hasMasked(): boolean {
    return this.masks.size > 0;
  }

  text(text: string): string {
    let [masked, copied] = ['', 0];
    for (const datum of dataIn(text)) {
      if (datum.start >= copied) masked += text.slice(copied, datum.start) + this.maskFor(datum);
      copied = Math.max(copied, datum.end);
    }
    return masked + text.slice(copied);
  }

  /** Also the names of fields, and numbers. */
  json<Value>(value: Value): Value {
    if (typeof value === 'string') return this.text(value) as Value;
    if (typeof value === 'number') {
      const masked = this.text(String(value));
      return (masked === String(value) ? value : masked) as Value;
    }
    if (Array.isArray(value)) return value.map((item: unknown) => this.json(item)) as Value;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [this.text(name), this.json(each)])) as Value;
  }

  private maskFor({ kind, value }: PersonalDatum): string {
    const mask = this.masks.get(value) ?? `[${this.nameOf(kind)} ${lettersOf(this.masks.size)}]`;
    this.masks.set(value, mask);
    return mask;
  }
}

/** In the text's order, as it is written and as a reader sees it. They may overlap. */
function dataIn(text: string): PersonalDatum[] {
  if (!/[\d@\uff10-\uff20]/.test(text)) return [];
  const [written, seen] = [new Rewritten(text).replace(/%40/g, '@'), plainText(text, { keepsLinks: true })];
  const isInId = new Uint8Array(text.length);
  for (const { 0: id, index } of text.matchAll(MADE_ID)) isInId.fill(1, index, index + id.length);
  return (seen.text === written.text ? [written] : [written, seen])
    .flatMap((reading) =>
      [...personalDataIn(reading.text), ...likelyIn(reading.text)].map((datum) => ({
        ...datum,
        ...reading.trace(datum),
      })),
    )
    .filter(({ kind, start, end }) => kind !== 'phone-number' || !(isInId[start] && isInId[end - 1]))
    .sort((a, b) => a.start - b.start || b.end - a.end);
}

function likelyIn(text: string): PersonalDatum[] {
  const at = (start: number, { length }: string): { start: number; end: number } => ({ start, end: start + length });
  const numbers = LIKELY.flatMap(([kind, pattern]) =>
    [...text.matchAll(pattern)].map(({ 0: written, index }) => ({
      kind,
      value: written.replace(/\D/g, '').replace(/^47(?=\d{8}$)/, ''),
      ...at(index, written),
    })),
  );
  const ibans = [...text.matchAll(IBAN)].flatMap(({ 0: written, index }): PersonalDatum[] => {
    // The pattern may have taken in the short words that follow.
    for (const groups = written.split(' '); groups.length > 0; groups.pop()) {
      const value = groups.join('').toUpperCase();
      if (isValidIBAN(value)) return [{ kind: 'account-number', value, ...at(index, groups.join(' ')) }];
    }
    return [];
  });
  return [...numbers, ...ibans];
}

/** A, B and on to Z, then AA. Digits would be read as figures. */
export function lettersOf(index: number): string {
  return (index >= 26 ? lettersOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}
