import type { Case, ModelVariant } from '#contracts';
import type { Transaction } from '#database';
import { readVariants, suitsCase, sum, variantQuestion } from '#rules';
import type { Asking, NewProposal, Work } from '../proposals/index.ts';
import { latestVersion, positionsOfCases, storedCases } from '../test-sets/index.ts';
import type { Original } from './originals.ts';

const CHARACTERS_A_TOKEN = 3;

/** One wording of a case, and the kinds to write of it. */
export interface Item {
  number: number;
  kinds: ModelVariant[];
}

/** Nothing where no original lacks one of these kinds. */
export function modelWork(originals: Original[], wanted: ModelVariant[]): Work<Item> | undefined {
  const asked = originals.flatMap(({ number, testCase, has }) => {
    const kinds = wanted.filter((kind) => !has.has(kind) && suitsCase(kind, testCase));
    return kinds.length > 0 ? { number, kinds, ...variantQuestion(testCase, kinds) } : [];
  });
  if (asked.length === 0) return undefined;
  const meanTokens = (lengths: number[]): number => Math.ceil(sum(lengths) / lengths.length / CHARACTERS_A_TOKEN);
  return {
    kind: 'variants',
    items: asked.map(({ number, kinds }) => ({ number, kinds })),
    each: {
      input: meanTokens(asked.map(({ instructions, message }) => instructions.length + message.length)),
      output: meanTokens(asked.map(({ kinds, message }) => kinds.length * message.length)),
    },
  };
}

export async function askForVariants(
  transaction: Transaction,
  { number, kinds }: Item,
  testSet: string,
): Promise<Asking | undefined> {
  const version = await latestVersion(transaction, testSet);
  const [stored] = await storedCases((work) => work(transaction), [number]);
  if (!version || !stored?.isOpen || (await positionsOfCases(transaction, version.id, [stored])).size === 0)
    return undefined;
  const original = stored.testCase;
  return {
    ...variantQuestion(original, kinds),
    read(reply) {
      const read = readVariants(reply, original, kinds);
      return {
        proposals: read.flatMap((each) => (typeof each === 'string' ? [] : proposalOf(each, original))),
        dropped: read.filter((each) => typeof each === 'string'),
      };
    },
  };
}

/** What a model wrote is still a model's after a rule has changed it. */
export function proposalOf(variant: Case, original: Case): NewProposal {
  const { model, simulated } = original.origin ?? {};
  return { case: variant, original, origin: { kind: 'variant', model, simulated } };
}
