import type { Case, RuleVariant } from '#contracts';
import { seededRandom } from '../stopping/random.ts';
import { lowerCase, noAeoa, otherGender, otherName, type Rewording, typos } from './rewordings.ts';
import { languageOf, messagesOf, reworded } from './variant-of.ts';
import { joined, wordReader } from './words.ts';

const RULES: Record<RuleVariant, (rewording: Rewording) => void> = {
  typos,
  'no-aeoa': noAeoa,
  'lower-case': lowerCase,
  name: otherName,
  gender: otherGender,
};

/** The same for the same messages and seed, whichever other cases there are. Nothing where the rule changes nothing. */
export function ruleVariant(original: Case, kind: RuleVariant, seed: number): Case | undefined {
  const texts = messagesOf(original);
  const messages = texts.map(wordReader(original));
  const random = seededRandom(hashOf(`${seed} ${kind} ${texts.join()}`));
  RULES[kind]({
    words: messages.flat(),
    language: languageOf(original),
    draw: (count) => Math.floor(random() * count),
  });
  return reworded(original, kind, messages.map(joined));
}

/** FNV-1a. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
