/** The words around a number that say what it is, in bokmål, nynorsk and English. Each is a pattern, in lower case. */
class Vocabulary {
  /** Matches any of the words. */
  readonly pattern: string;
  private readonly meanings: [string, RegExp][];

  constructor(words: Record<string, string>) {
    this.pattern = String.raw`(?:${Object.values(words).join('|')})(?!\p{L})`;
    this.meanings = Object.entries(words).map(([meaning, forms]) => [meaning, new RegExp(`^(?:${forms})$`, 'u')]);
  }

  meaningOf(word: string | undefined): string | undefined {
    return word && this.meanings.find(([, forms]) => forms.test(word))?.[0];
  }
}

export const UNITS = new Vocabulary({
  minutes: 'minutt(?:er|ers|s)?|minutes?',
  hours: 'tim(?:e|es|er|ers|ar|ars)|hours?',
  days: '(?:kalender|calendar )?(?:dag(?:s|er|ers|ar|ars)?|døgns?|days?)',
  workdays: '(?:virke|vyrke|yrke|arbeids|hver|kvar)dag(?:er|ers|ar|ars)?|(?:working|business) days?',
  weeks: '(?:uk|vek)e(?:s|r|rs)?|weeks?',
  months: 'm(?:åned|ånad)(?:s|er|ers|ar|ars)?|mnd|months?',
  years: 'års?|years?',
  kroner: 'kr|kroner?|nok',
  basicAmounts: 'g',
  euro: 'euros?|eur|€',
  percent: '%|prosent|percent|per cent',
});

export const MULTIPLIERS = new Vocabulary({
  1e2: 'hundre|hundred',
  1e3: 'tusen|thousand',
  1e6: 'million(?:er|ar)?|mill',
  1e9: 'milliard(?:er|ar)?|mrd|billion',
});

export const MONTHS = new Vocabulary({
  1: 'januar|january|jan',
  2: 'februar|february|feb',
  3: 'mars|march',
  4: 'april|apr',
  5: 'mai|may',
  6: 'juni|june',
  7: 'juli|july',
  8: 'august|aug',
  9: 'september|sept?',
  10: 'oktober|october|o[kc]t',
  11: 'november|nov',
  12: 'desember|december|de[sc]',
});

export const STREET = String.raw`\p{L}{0,30}(?:gate|gata|gaten|vei|veien|veg|vegen|torg|torget|allé|bakken|street|road)`;
export const SECTION = 'paragraf(?:en)?|section|§';
