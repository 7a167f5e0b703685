import { ownWords, type Word } from './prose.ts';
import { SHAPES, WORDS } from './words.ts';

export const WRITTEN_LANGUAGES = ['nb', 'nn', 'en'] as const;
export type WrittenLanguage = (typeof WRITTEN_LANGUAGES)[number];

const CANDIDATES = [...WRITTEN_LANGUAGES, 'da', 'sv', 'other'] as const;
type Candidate = (typeof CANDIDATES)[number];

/** One word may be a loan or a slip. */
const FEWEST_SIGNS = 2;
/** One language leads another when it has this many signs for each of the other's. */
const LEAD = 4;
/** Prose in a language has at least this share of words that are known from it. */
const LEAST_KNOWN = 0.15;
/** From this many words on, a text that matches no language is `unclear`, and not `too-short`. */
const ENOUGH_WORDS = 20;

const LANGUAGES_BY_WORD = new Map(
  Object.entries(WORDS).flatMap(([languages, words]) => words.split(/\s+/).map((word) => [word, languages.split(' ')])),
);
const LANGUAGES_BY_SHAPE = SHAPES.map(([shape, languages]) => ({ shape, languages: languages.split(' ') }));

export type LanguageReading = { is: 'wanted' | 'too-short' | 'unclear' } | { is: 'another'; language?: Candidate };

export function isWrittenLanguage(language: string | undefined): language is WrittenLanguage {
  return WRITTEN_LANGUAGES.some((each) => each === language);
}

/** Compares the wanted language with each of the others, by the words that only one of the two has. */
export function readLanguage(text: string, wanted: WrittenLanguage): LanguageReading {
  const words = ownWords(text);
  const signs = words.map(languagesOf).filter((languages) => languages !== undefined);
  const count = (has: Candidate, lacks?: Candidate): number =>
    signs.filter((languages) => languages.includes(has) && !(lacks && languages.includes(lacks))).length;
  const leads = (one: Candidate, other: Candidate): boolean =>
    count(one, other) >= Math.max(FEWEST_SIGNS, LEAD * count(other, one));
  const fits = (language: Candidate): boolean => count(language) >= LEAST_KNOWN * words.length;

  const rivals = CANDIDATES.filter((each) => each !== wanted);
  const leaders = rivals.filter((rival) => leads(rival, wanted));
  if (leaders.length > 0) {
    const [best, next] = leaders.toSorted((a, b) => count(b) - count(a));
    return { is: 'another', language: best && next && count(best) === count(next) ? undefined : best };
  }

  const doubts = rivals.filter((rival) => !leads(wanted, rival));
  if (doubts.some((rival) => count(rival, wanted) >= FEWEST_SIGNS)) return { is: 'unclear' };
  if (!fits(wanted)) return { is: words.length < ENOUGH_WORDS ? 'too-short' : 'unclear' };
  const isOpen = (rival: Candidate): boolean =>
    isWrittenLanguage(rival) || count(wanted, rival) <= count(rival, wanted);
  return { is: doubts.some(isOpen) ? 'too-short' : 'wanted' };
}

function languagesOf({ text, mayBeName }: Word): string[] | undefined {
  const listed = LANGUAGES_BY_WORD.get(text);
  return listed || mayBeName ? listed : LANGUAGES_BY_SHAPE.find(({ shape }) => shape.test(text))?.languages;
}
