/** A number is one word with all its parts, so that `5 uker` is not found in `3-5 uker`, nor `kr 1` in `kr 1 200`. */
const WORD = /\d+(?:[.,:/–-]\d+|[ \u00a0\u202f]\d{3}(?!\d))*|\p{L}(?:-?[\p{L}\p{M}])*/gu;

/** In what `wordsOf` gives. */
const SPACED_WORD = / [^ ]+/g;

/** Fewer words stand in most passages by chance. */
const FEWEST_WORDS = 3;

/** A hyphen between letters does not count, since one at the end of a PDF's line may have been misread. */
function plain(word: string): string {
  const joined = word.replaceAll('–', '-').replace(/\s|-(?=\p{L})/gu, '');
  return joined.normalize('NFKC').toLowerCase();
}

/** A text's words with a space before each, and without its letter case and punctuation. */
export function wordsOf(text: string): string {
  return (text.match(WORD) ?? []).map((word) => ` ${plain(word)}`).join('');
}

/** The passage's own text where it has the quote's words, one after another. */
export function quoteIn(passage: string, quote: string): string | undefined {
  const wanted = (quote.match(WORD) ?? []).map(plain);
  if (wanted.length < FEWEST_WORDS) return undefined;
  const words = Array.from(passage.matchAll(WORD), ({ 0: word, index }) => ({
    word: plain(word),
    start: index,
    end: index + word.length,
  }));
  const at = words.findIndex((_, first) => wanted.every((word, next) => words[first + next]?.word === word));
  return at < 0 ? undefined : passage.slice(words[at]?.start, words[at + wanted.length - 1]?.end);
}

/** Given the `wordsOf` each of a document's passages, it finds those that a quote begins in. It may end in the next. */
export function quoteFinder(passages: string[]): (quote: string) => number[] {
  const whole = `${passages.join('')} `;
  let length = 0;
  const ends = passages.map((words) => (length += words.length));
  const places = new Map<string, number[]>();
  for (const { 0: word, index } of whole.matchAll(SPACED_WORD))
    if (!places.get(word)?.push(index)) places.set(word, [index]);

  // A quote is looked for only where its rarest word stands, or each would take a reading of the whole document.
  return (quote) => {
    const wanted = `${wordsOf(quote)} `;
    const [rarest] = Array.from(wanted.matchAll(SPACED_WORD), ({ 0: word, index }) => ({
      index,
      at: places.get(word) ?? [],
    })).sort((one, other) => one.at.length - other.at.length);
    if (!rarest) return [];
    const starts = rarest.at.map((at) => at - rarest.index).filter((at) => at >= 0 && whole.startsWith(wanted, at));
    return [...new Set(starts.map((at) => ends.findIndex((end) => end > at)))];
  };
}
