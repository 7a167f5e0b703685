import { notPassed, PASSED } from '../findings.ts';
import { outputOf, proseOf } from '../output.ts';
import { plainText } from '../reading/plain-text.ts';
import type { Check } from './check.ts';

const WORD = /[\p{L}\p{N}]+(?:[-'.,][\p{L}\p{N}]+){0,20}/gu;
const LONG_WORD = /^(?:\P{L}*\p{L}){7}/u;
// Only before a capital, or each abbreviation and date would make a text seem easier than it is.
const SENTENCE_END = /(?<=[.!?:]["')]?) +(?=["'(]?\p{Lu})|\n(?! *\p{Ll})|(?<=[.!?:;,])\n/u;

export const LIX: Check<number> = {
  name: 'lix',
  reads: ({ maxLix }) => maxLix,
  score(max, answer) {
    const lix = lixOf(proseOf(outputOf(answer)));
    const reason = { code: 'scores.reasons.lix', params: { lix, max } } as const;
    return lix <= max ? { ...PASSED, reason } : notPassed(reason);
  },
};

/** Björnsson's readability index: the words in a sentence, plus the percentage that have more than six letters. */
function lixOf(text: string): number {
  const sentences = plainText(text, { dropsStrayNumbers: true, keepsLayout: true })
    .text.split(SENTENCE_END)
    .map((sentence) => sentence.match(WORD) ?? [])
    .filter(({ length }) => length > 0);
  const words = sentences.flat();
  const long = words.filter((word) => LONG_WORD.test(word));
  return words.length > 0 ? Math.round(words.length / sentences.length + (100 * long.length) / words.length) : 0;
}
