const WORD = /\p{L}+(?:-\p{L}+)*/gu;
const BROKEN_WORD = /([\p{L}\p{N}]{1,60})( ?)[-\u2010]$/u;
/** After these, the hyphen stands for a shared ending, as in barne- og ungdomsskole. */
const CONJUNCTION = /^(og|eller|and|or)$/;
const OWN_HYPHEN = /^(\p{L}|ikkj?e|non)$/iu;
/** Norwegian drops one of three like consonants, and gets it back where the word is divided: buss-stopp, busstopp. */
const TRIPLE = /([bdfgklmnprst])\1\1/;
/** The end of a word and the start of a line, both in lower case or both in capitals. */
const ONE_CASE = /\p{Ll} \p{Ll}|^\p{Lu}{2,} \p{Lu}{2,}$/u;

/**
 * Gives a function that ends a line so that the next can follow it. A PDF does not say whether a hyphen at the end of a
 * line belongs to the word, so it goes by how the document spells the word elsewhere, and then by the word's shape.
 */
export function lineJoiner(lines: string[]): (line: string, next: string) => string {
  const isSpelt = spellingsIn(lines);
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  const dividesWords = count(/\p{Ll}-$/u) > count(/ - /);

  return (line, next) => {
    if (line.endsWith('\u00ad') || /\S[/–]$/.test(line)) return line;
    const [end = '', head, gap] = BROKEN_WORD.exec(line) ?? [];
    if (!head) return /\S-$/.test(line) ? line : `${line} `;
    const [tail = ''] = /^\p{L}*/u.exec(next) ?? [];
    const whole = line.slice(0, -end.length) + (TRIPLE.test(head.slice(-2) + tail[0]) ? head.slice(0, -1) : head);
    const looksDivided = ONE_CASE.test(`${head} ${tail}`) && !OWN_HYPHEN.test(head) && !CONJUNCTION.test(tail);
    // In a justified line, a dividing hyphen may stand so far off that it is read as a dash.
    if (gap) {
      const isDash = !dividesWords || (isSpelt(head) && isSpelt(tail));
      return looksDivided && (isSpelt(head + tail) || !isDash) ? whole : `${line} `;
    }
    if (tail && isSpelt(`${head}-${tail}`)) return line;
    if (looksDivided || (tail && isSpelt(head + tail))) return whole;
    return CONJUNCTION.test(tail) ? `${line} ` : line;
  };
}

/** Whether a word, or two with a hyphen between, stands in the document where no line end divides it. */
function spellingsIn(lines: string[]): (word: string) => boolean {
  const spelt = new Set<string>();
  for (const [index, line] of lines.entries()) {
    const words = line.toLowerCase().match(WORD) ?? [];
    for (const word of words.slice(lines[index - 1]?.endsWith('-') ? 1 : 0, line.endsWith('-') ? -1 : undefined)) {
      const parts = word.split('-');
      for (const [at, part] of parts.entries()) spelt.add(at > 0 ? `${parts[at - 1]}-${part}` : part);
    }
  }
  return (word) => spelt.has(word.toLowerCase());
}
