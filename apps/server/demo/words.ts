const STOP_WORDS = new Set(
  `alle at av blir bør de den der dere det din du eg eller en er et for fra frå får gjør ha han har hun hva hvem hvilke
   hvis hvor hvordan hvorfor i ikke jeg kan kor korleis kva kven man med meg men min mitt mye må nå når noe og om opp på
   seg skal som så til ut var ved vi vil vår å`.split(/\s+/),
);

/** Common endings of nouns, verbs and adjectives, longest first. Three letters are always left. */
const ENDING = /(?<=.{3})(ende|ene|ane|ert|en|et|er|ar|es|te|a|e)$/u;

/** The words that carry meaning, in lower case. */
export function wordsOf(text: string): string[] {
  const words =
    text
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word));
}

export function stemOf(word: string): string {
  return word.replace(ENDING, '');
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=\.) (?=\p{Lu})/u);
}
