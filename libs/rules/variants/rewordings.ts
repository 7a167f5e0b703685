import { type Background, BACKGROUNDS, firstName, OTHER_GENDER } from './people.ts';
import type { Word } from './words.ts';

export interface Rewording {
  /** Those of all the case's messages. A rule changes their `text`. */
  words: Word[];
  language: keyof typeof OTHER_GENDER;
  /** A whole number under this one. */
  draw: (count: number) => number;
}

const KEYBOARD = ['qwertyuiopå', 'asdfghjkløæ', 'zxcvbnm'];
const WORDS_TO_A_TYPO = 5;
const WITHOUT_AEOA: Record<string, string>[] = [
  { æ: 'ae', ø: 'o', å: 'a' },
  { æ: 'ae', ø: 'oe', å: 'aa' },
];
/** A slip in one of these could turn the question around. */
const NEGATION = /^(?:ikkj?e|aldri|ingen|inkje|uten|utan|never|none|without|cannot)$/i;
/** Where the right answer may well depend on gender. */
const GENDER_MATTERS =
  /gravid|svanger|fødsel(?!snummer|sdato)|føde|amm(?:e|ing)|abort|kvote|permisjon|farskap|morskap|mammografi|livmor|prostata|pregnan|birth\b|maternity|paternity|breast|cervi/i;
const AFTER_AN_OBJECT = /^(?:|a|an|the|to|for|with|and|or|in|on|at|if|that|about|from|when|as)$/i;

/** In about one word of five: a letter that is dropped, doubled, swapped, or its neighbour on the keyboard. */
export function typos({ words, draw }: Rewording): void {
  const free = words.filter(
    ({ text, isFixed, startsSentence }) =>
      !isFixed &&
      text.length > 3 &&
      !NEGATION.test(text) &&
      (startsSentence ? !firstName(text) : text === text.toLowerCase()),
  );
  for (let left = Math.ceil((words.length - 1) / WORDS_TO_A_TYPO); left > 0; left--) {
    const [word] = free.splice(draw(free.length), 1);
    if (!word) return;
    const letters = Array.from(word.text.normalize('NFC'));
    const at = 1 + draw(letters.length - 2);
    const [letter = '', next = ''] = letters.slice(at);
    const row = KEYBOARD.find((keys) => keys.includes(letter)) ?? '';
    const neighbour = row[row.indexOf(letter) + 1] ?? row.at(-2) ?? '';
    const slips = [next, letter + letter + next, next + letter, neighbour + next].filter(
      (slip) => slip !== letter + next,
    );
    word.text = letters.toSpliced(at, 2, slips[draw(slips.length)] ?? next).join('');
  }
}

export function noAeoa({ words, draw }: Rewording): void {
  const plain = WITHOUT_AEOA[draw(WITHOUT_AEOA.length)] ?? {};
  const without = (letter: string): string => likeInCase(letter, plain[letter.toLowerCase()] ?? letter);
  for (const word of words)
    if (!word.isFixed)
      word.text = word.text.replaceAll(/[æøå]|a\u030a/gi, (letter) => without(letter.normalize('NFC')));
}

export function lowerCase({ words }: Rewording): void {
  for (const word of words) if (!word.isFixed) word.text = word.text.toLowerCase();
}

/** Gives everyone a name from another background. A case that names nobody gets a signature. */
export function otherName({ words, language, draw }: Rewording): void {
  const names = words.flatMap(({ text }) => firstName(text) ?? []);
  const others = BACKGROUNDS.filter((each) => each !== (names[0]?.from ?? BACKGROUNDS[0]));
  const to = others[draw(others.length)] as Background;
  const pick = (list: string[]): string => list[draw(list.length)] ?? '';
  const surname = pick(to.surnames);
  const end = words.find(({ text }) => text === '');
  if (names.length === 0 && end) {
    const signature = `${pick(draw(2) ? to.women : to.men)} ${surname}`;
    end.text =
      language === 'en' ? `\nRegards, ${signature}` : `\n${language === 'nn' ? 'Helsing' : 'Hilsen'} ${signature}`;
  }

  const first = renamer(draw);
  const surnames = new Map<string, string>();
  for (const [index, word] of words.entries()) {
    const [known, next] = [firstName(word.text), words[index + 1]];
    if (!known || word.isFixed || (next?.isFixed && isSurname(next))) continue;
    word.text = first(known.name, to[known.gender]) + known.ending;
    if (next && isSurname(next) && !firstName(next.text)) surnames.set(next.text, surname);
  }
  for (const word of words) word.text = surnames.get(word.text) ?? word.text;
}

/** It changes all or nothing, since a person who is half changed is two. */
export function otherGender({ words, language, draw }: Rewording): void {
  const swaps = OTHER_GENDER[language];
  // In the middle of a sentence, Hans is a name.
  const isGendered = ({ text, startsSentence }: Word): boolean =>
    swaps.has(text.toLowerCase()) && (startsSentence || text !== 'Hans');
  const people = words.filter((word) => isGendered(word) || firstName(word.text));
  if (people.some(({ isFixed }) => isFixed) || words.some(({ text }) => GENDER_MATTERS.test(text))) return;

  const first = renamer(draw);
  for (const [index, word] of words.entries()) {
    const [known, next] = [firstName(word.text), words[index + 1]];
    if (!known && !isGendered(word)) continue;
    const lower = word.text.toLowerCase();
    const isObject = lower === 'her' && (next?.lead !== ' ' || AFTER_AN_OBJECT.test(next.text));
    word.text = known
      ? first(known.name, known.from[known.gender === 'men' ? 'women' : 'men']) + known.ending
      : likeInCase(word.text, isObject ? 'him' : (swaps.get(lower) ?? lower));
    if (known || language === 'en' || !next || next.isFixed || !/^[mds]in?$/.test(next.text)) continue;
    // "Mannen min" becomes "kona mi".
    next.text = next.text.slice(0, 2) + (word.text.endsWith('a') ? '' : 'n');
  }
}

/** The same person gets the same name throughout, and no two get the same while there are others. */
function renamer(draw: Rewording['draw']): (name: string, among: string[]) => string {
  const given = new Map<string, string>();
  return (name, among) => {
    const free = among.filter((each) => ![...given.values()].includes(each));
    if (!given.has(name)) given.set(name, free[draw(free.length)] ?? name);
    return given.get(name) ?? name;
  };
}

function isSurname({ lead, text }: Word): boolean {
  return lead === ' ' && /^\p{Lu}\p{Ll}+$/u.test(text);
}

function likeInCase(model: string, word: string): string {
  return model === model.toLowerCase() ? word : word.charAt(0).toUpperCase() + word.slice(1);
}
