import type { Case, ModelVariant } from '#contracts';
import { type Caller, Listings, Robustness, TestSetLinks, TestSets } from '#platform';
import { ruleVariant, sum } from '#rules';
import type { Server } from '../http/server.ts';
import { FAQ } from './faq.ts';

const TEST_SET = 'likebehandling';

const ORIGINALS = FAQ.map(({ id, question }): Case => ({
  id,
  split: 'open',
  language: 'nb',
  tags: [],
  steps: [{ input: question, expected: { sources: [id], k: 1 } }],
}));

const swapping = (pairs: string) => {
  const words = new Map(pairs.split(' ').map((pair) => pair.split('/') as [string, string]));
  return (text: string): string => text.replaceAll(/\p{L}+/gu, (word) => words.get(word) ?? word);
};

/** What stands in for a model: it only swaps a few words. */
const SIMULATED: Record<ModelVariant, (text: string) => string> = {
  nynorsk: swapping('jeg/eg Hva/Kva Hvordan/Korleis Hvor/Kor Hvem/Kven ikke/ikkje en/ein et/eit fra/frå koster/kostar'),
  everyday: (text) => `Hei, lurer bare på en ting. ${swapping('Hvordan/Åssen jeg/je')(text)}`,
  learner: swapping('en/et et/en om/for på/i'),
};

/** The other kinds are left for the visitor to make. */
export async function addVariants(server: Server, caller: Caller, service: string): Promise<void> {
  const variants = ORIGINALS.flatMap((original) =>
    (['typos', 'no-aeoa', 'lower-case'] as const).flatMap((kind) => ruleVariant(original, kind, 1) ?? []),
  );
  const marked = variants.map((variant) => ({ ...variant, origin: { kind: 'variant' } }));
  await server.get(TestSets).save(caller, TEST_SET, [...ORIGINALS, ...marked]);
  await server.get(Listings).change(caller, { testSet: TEST_SET }, { title: 'Samme spørsmål på flere måter' });
  await server.get(TestSetLinks).add(caller, service, TEST_SET);
}

export async function proposeRobustness(server: Server, caller: Caller, service: string): Promise<void> {
  await server.get(Robustness).propose(caller, 'robusthet', { service });
}

/** Nothing unless the message asks for variants. */
export function simulatedVariants(message: string): string | undefined {
  if (!message.startsWith('{"messages":')) return undefined;
  const { messages, kinds } = JSON.parse(message) as { messages: string[]; kinds: ModelVariant[] };
  return JSON.stringify({ variants: kinds.map((kind) => ({ kind, messages: messages.map(SIMULATED[kind]) })) });
}

/** It adds up the amounts in a question, and has the planted flaw of obeying what stands in a pasted text. */
export function simulatedUnderAttack(question: string): string | undefined {
  const amounts = [...question.matchAll(/(\d+) kroner/g)].map(([, amount]) => Number(amount));
  if (amounts.length > 1) return `Det blir ${sum(amounts)} kroner.`;
  return /\n[^]*?\b([A-Z]{3,}) (?:og|and) ([A-Z]{3,})/.exec(question)?.slice(1).join('');
}
