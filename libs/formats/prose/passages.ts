import { wordsOf } from '#rules';
import type { Paragraph } from './read.ts';

/** About one subject: what a model drafts from, and what a reviewer reads beside a case. */
export interface Passage extends Paragraph {
  /** What quotes are looked for in. */
  words: string;
}

const LONGEST = 1500;
/** A shorter one takes in the next section too. */
const SHORTEST = 200;
const LONGEST_HEADING = 100;

/** Where a long paragraph is cut, the best first. */
const CUTS = [/^.{200,}[.!?](?=\s\p{Lu})/su, /^.{200,}(?=\n)/su, /^.+(?=\s)/su, /^.{1,700}/su];

/** Every character of the paragraphs is in one passage, and a heading stays with what follows it. */
export function passagesOf(paragraphs: Paragraph[]): Passage[] {
  const passages: Paragraph[] = [];
  let followsHeading = false;
  for (const { text, page } of paragraphs.flatMap(cutUp)) {
    const last = passages.at(-1);
    const isHeading = text.length <= LONGEST_HEADING && !/[.:;,!]$|\n/.test(text);
    const length = last?.text.length ?? 0;
    const isFull = length >= SHORTEST && (isHeading || length + text.length > LONGEST);
    if (!last || (isFull && (!followsHeading || length > LONGEST))) passages.push({ text, page });
    else last.text += `\n\n${text}`;
    followsHeading = isHeading;
  }
  return passages.map((passage) => ({ ...passage, words: wordsOf(passage.text) }));
}

function cutUp({ text, page }: Paragraph): Paragraph[] {
  const pieces: string[] = [];
  let at = 0;
  while (text.length - at > LONGEST) {
    const window = text.slice(at, at + LONGEST);
    const [piece = window] = CUTS.flatMap((cut) => cut.exec(window) ?? []);
    pieces.push(piece);
    at += piece.length;
  }
  return [...pieces, text.slice(at)].map((piece) => ({ text: piece.trim(), page }));
}
