import type { DraftLanguage } from '#contracts';
import { listsBy } from '../lists-by.ts';

/** More questions about one passage are mostly the same one in other words. */
const MOST_FOR_A_PASSAGE = 4;
/** Steps of this size leave every beginning of a series evenly spread. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

interface Wanted {
  cases: number;
  languages: DraftLanguage[];
  unanswerable: number;
}

export interface Share<Passage> {
  passage: Passage;
  language: DraftLanguage;
  answerable: number;
  unanswerable: number;
}

/**
 * Deals the wanted cases out to as many passages as possible, since a passage's cases count as one. Those with the fewest
 * cases come first, and then each document by its length, so that work which stops early is spread too.
 */
export function spread<Passage extends { document: string; taken: number }>(
  passages: Passage[],
  wanted: Wanted,
): Share<Passage>[] {
  const ranked = [...listsBy(passages, ({ document, taken }) => `${taken} ${document}`).values()].flatMap((own) =>
    own
      .map((passage, place) => ({ passage, step: (place * GOLDEN) % 1 }))
      .sort((a, b) => a.step - b.step)
      .map(({ passage }, turn) => ({ passage, turn: turn / own.length })),
  );
  const chosen = ranked.sort((a, b) => a.passage.taken - b.passage.taken || a.turn - b.turn).slice(0, wanted.cases);
  const total = Math.min(wanted.cases, chosen.length * MOST_FOR_A_PASSAGE);
  let dealt = 0;
  return chosen.map(({ passage }, index) => {
    const count = Math.ceil((total - index) / chosen.length);
    const before = Math.round(dealt * wanted.unanswerable);
    const unanswerable = Math.round((dealt += count) * wanted.unanswerable) - before;
    // By golden steps too, or the unanswerable questions could all fall on one language.
    const language = wanted.languages[Math.floor(((index * GOLDEN) % 1) * wanted.languages.length)] ?? 'nb';
    return { passage, language, answerable: count - unanswerable, unanswerable };
  });
}
