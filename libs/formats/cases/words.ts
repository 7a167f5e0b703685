/** A word without what people vary freely: case, spacing, and the marks between words. */
export function fold(word: string): string {
  return word
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}_.:*-]/gu, '');
}

/** Looks a word up among terms and their synonyms. */
export function vocabulary<Term extends string>(synonyms: Record<Term, string[]>): (word: string) => Term | undefined {
  const terms = new Map(
    (Object.keys(synonyms) as Term[]).flatMap((term) => [term, ...synonyms[term]].map((word) => [fold(word), term])),
  );
  return (word) => terms.get(word) ?? terms.get(fold(word));
}

export const splitNamed = vocabulary({ open: ['åpen', 'åpent'], holdout: ['låst'] });

export const typeNamed = vocabulary({
  criteria: ['kriterier', 'kriterium'],
  exact: ['nøyaktig', 'nøyaktig svar', 'eksakt'],
  must_reject: ['skal avvise'],
});

export const languageNamed = vocabulary({
  nb: ['no', 'nob', 'nor', 'nb-NO', 'no-NO', 'no-NB', 'norsk', 'bokmål', 'bokmal', 'norsk bokmål'],
  nn: ['nno', 'nn-NO', 'no-NN', 'nynorsk', 'norsk nynorsk'],
  en: ['eng', 'en-GB', 'en-US', 'english', 'engelsk'],
});

export const normalisationNamed = vocabulary({
  case: ['store og små bokstaver', 'store og små bokstavar'],
  articles: ['artikler', 'artiklar'],
  punctuation: ['tegnsetting', 'teiknsetjing'],
  squad: [],
});

export const truthNamed = vocabulary({ true: ['yes', 'ja', 'sann', '1'], false: ['no', 'nei', 'usann', '0'] });

export const namesInput = vocabulary({ input: ['inndata', 'spørsmål', 'spørsmålet'] });
