import { cached } from '../cache.ts';
import { compilePattern, edgesOf, spelledOutIn } from '../patterns.ts';
import { decimalMarksFor, NUMBER, type NumberStyle, valueOf } from './numbers.ts';
import { hasTypography, type Variant, variantsFor, plainText } from './plain-text.ts';
import { type Hit, hitAt, type Reading } from './reading.ts';
import type { Rewritten, Span } from './rewritten.ts';
import type { SearchRules } from './search.ts';

type Rules = Pick<SearchRules, 'language' | 'isProhibition'>;

const NAMES_MARKUP = /\\[*[\\]|[`~]|\[[^[\]]*\*|(?<![\p{L}\p{N}[\]w-])_|(?<!\(\?P?)<\/?[a-z]|&\w+;/u;
const NAMES_CHARACTERS = /\\[ux]|\\p\{?[CZP]/;
// Each try may read the rest of the answer, so their number is bounded. Past it, the check fails.
const MOST_TRIES = 100;

const traitsOf = cached(100, (pattern) => {
  const spelled = spelledOutIn(pattern);
  const own: Variant = {
    keepsMarkup: NAMES_MARKUP.test(pattern),
    keepsTypography: NAMES_CHARACTERS.test(pattern) || hasTypography(pattern),
  };
  return { own, numbers: [...spelled.matchAll(NUMBER)], digits: new Set(spelled.match(/\d+/g)) };
});

/** Where a pattern matches what a text says. */
export function findPattern(text: string, pattern: string, rules: Rules): Hit | undefined {
  for (const reading of readingsFor(text, pattern, rules)) {
    const span = matchIn(reading.read.text, pattern, rules.isProhibition);
    if (span) return hitAt(reading, span);
  }
  return undefined;
}

/** The forms of the text to try. Markup and typography are kept if the pattern mentions them. */
function* readingsFor(text: string, pattern: string, { language, isProhibition }: Rules): Generator<Reading> {
  const { own } = traitsOf(pattern);
  const forms = isProhibition && (own.keepsMarkup || own.keepsTypography) ? [own, {}] : [own];
  for (const variant of forms.flatMap((form) =>
    variantsFor(text, isProhibition).map((each) => ({ ...each, ...form })),
  )) {
    const plain = plainText(text, { ...variant, keepsLayout: true });
    yield { plain, read: plain };
    const others = decimalMarksFor(pattern.replaceAll('\\', '') + plain.text, language, isProhibition).map(
      (decimalMark) => respelled(plain, pattern, { decimalMark, alternative: variant.alternative }),
    );
    if (isProhibition) others.push(plain.replace(NUMBER, ungrouped));
    for (const read of others) if (read !== plain) yield { plain, read };
  }
}

/** Rewrites the text's numbers to the pattern's spelling of them, since a pattern cannot be rewritten safely. */
function respelled(plain: Rewritten, pattern: string, style: NumberStyle): Rewritten {
  const forms = new Map(traitsOf(pattern).numbers.map((number) => [valueOf(number, style), number[0]]));
  return forms.size > 0 ? plain.replace(NUMBER, (number) => forms.get(valueOf(number, style)) ?? number[0]) : plain;
}

function ungrouped({ 0: number, groups }: RegExpExecArray): string {
  return number.replace(groups?.identifier ? /[\s.]/g : /[\s']/g, '');
}

function matchIn(text: string, pattern: string, isProhibition: boolean): Span | undefined {
  const compiled = compilePattern(pattern);
  if (!compiled.test(text)) return undefined;
  const { digits } = traitsOf(pattern);
  const numbers = Array.from(text.matchAll(NUMBER), ({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
  }));
  const numberAround = (index: number): Span | undefined =>
    numbers.find(({ start, end }) => start < index && index < end);
  // A `\b` or literal digits ask for a whole number. A prohibition skips a match inside a number only if it has both.
  const isWhole = (isBounded: boolean, edge = ''): boolean =>
    isProhibition ? isBounded && digits.has(edge) : isBounded || digits.has(edge);

  const matcher = compiled.matcher(text);
  for (let [from, tries] = [0, 1]; from <= text.length && matcher.find(from); tries++) {
    const { start, end, boundedStart, boundedEnd } = edgesOf(matcher);
    const matched = text.slice(start, end);
    const cutsStart = numberAround(start) && isWhole(boundedStart, /^\d+/.exec(matched)?.[0]);
    const cutsEnd = numberAround(end) && isWhole(boundedEnd, /(?<!\d)\d+$/.exec(matched)?.[0]);
    if (!cutsStart && !cutsEnd) return { start, end };
    if (tries === MOST_TRIES) return isProhibition ? { start, end } : undefined;
    from = Math.max(matcher.start() + 1, (numberAround(start + 1)?.end ?? 0) - 1);
  }
  return undefined;
}
