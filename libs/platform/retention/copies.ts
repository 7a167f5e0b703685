import type { z } from 'zod';
import { type Case, type CaseToErase, EtterprovError } from '#contracts';
import type { InTenant } from '#database';
import { listsBy } from '#rules';
import { type Caller, may } from '../access/index.ts';
import {
  findVersion,
  likenessOf,
  type Place,
  placesOf,
  storedCases,
  variantsOf,
  VERSIONS,
  wordingsWith,
} from '../test-sets/index.ts';

/** How many entries of versions' lists one transaction looks through. */
const CASES_A_TRANSACTION = 100_000;

/** A wording of a case, and where it stands. One that an upload is still writing stands nowhere. */
export interface Copy {
  number: number;
  testSet: string;
  identity: string;
  question: string;
  isOpen: boolean;
  places: (Place & { version: number })[];
}

/** Newest first. Erased ones are left out. */
export async function copiesWith(...wanted: Parameters<typeof wordingsWith>): Promise<Copy[]> {
  return (await wordingsWith(...wanted)).map((row) => ({ ...row, places: [] })).sort((a, b) => b.number - a.number);
}

/** Gives each its places, from those that are known already or from the database. */
export class Places {
  private readonly known = new Map<number, Copy['places']>();

  constructor(private readonly inTenant: InTenant) {}

  async of(copies: Copy[]): Promise<Copy[]> {
    const unknown = copies.filter(({ number }) => !this.known.has(number));
    for (const { number } of unknown) this.known.set(number, []);
    for (const [testSet, own] of listsBy(unknown, (copy) => copy.testSet)) await this.read(testSet, own);
    return copies.map((copy) => ({ ...copy, places: this.known.get(copy.number) ?? [] }));
  }

  private async read(testSet: string, copies: Copy[]): Promise<void> {
    const numbers = copies.map(({ number }) => number);
    const versions = await this.inTenant((transaction) =>
      transaction.rows<{ id: string; version: number; batch: string }>(
        `SELECT id, version, (sum(cases) OVER (ORDER BY version) - 1) / $2 AS batch
         FROM ${VERSIONS} WHERE test_set = $1`,
        [testSet, CASES_A_TRANSACTION],
      ),
    );
    const numbered = new Map(versions.map(({ id, version }) => [id, version]));
    for (const batch of listsBy(versions, (version) => version.batch).values()) {
      const ids = batch.map(({ id }) => id);
      for (const place of await this.inTenant((transaction) => placesOf(transaction, ids, numbers)))
        this.known.get(place.number)?.push({ ...place, version: numbered.get(place.versionId) ?? 0 });
    }
  }
}

/** What erasing the case with this id reaches. */
export async function findCopies(
  inTenant: InTenant,
  caller: Caller,
  testSet: string,
  { case: id, version, thisWordingOnly }: z.output<typeof CaseToErase>,
): Promise<Copy[]> {
  await inTenant((transaction) => findVersion(transaction, testSet));
  const places = new Places(inTenant);
  const namesakes = (await copiesWith(inTenant, 'id', [id])).filter(
    (copy) => copy.testSet === testSet && (copy.isOpen || may(caller, 'view-holdout')),
  );
  const named = (await places.of(namesakes)).find((copy) =>
    copy.places.some((place) => version === undefined || place.version === version),
  );
  if (!named) throw new EtterprovError('case-not-found', { testSet });
  return thisWordingOnly ? places.of(await asking(inTenant, [named])) : withOtherWordings(inTenant, places, [named]);
}

/**
 * Every case of the tenant that asks what these do, their other wordings and variants, and the cases that ask what those do.
 * `least` is how like the question that was found another wording must be.
 */
export async function withOtherWordings(inTenant: InTenant, places: Places, found: Copy[], least = 0): Promise<Copy[]> {
  const same = await places.of(await asking(inTenant, found));
  const firstOf = new Map(same.map((copy) => [copy.identity, copy]));
  const questions = new Set(found.map(({ question }) => question));
  const wordings = await copiesWith(inTenant, 'identity', [...firstOf.keys()]);
  const rewordings = new Map<string, Rewording>();
  for (const other of wordings.filter(({ question }) => !questions.has(question))) {
    const first = firstOf.get(other.identity) ?? other;
    rewordings.set(first.question + other.question, [first, other]);
  }
  const pairs = await alike(inTenant, [...rewordings.values()], least);
  const reworded = pairs.map(([, other]) => other);
  const others = await places.of(await asking(inTenant, reworded));

  // A case may have begun as another's copy, or under another's id. Two that stood in one version are two cases.
  const versions = new Map<string, Set<string>>();
  for (const [question, copies] of listsBy([...same, ...others], (copy) => copy.question))
    versions.set(question, new Set(copies.flatMap((copy) => copy.places.map(({ versionId }) => versionId))));
  const stoodTogether = ([first, other]: Rewording): boolean =>
    [...(versions.get(other.question) ?? [])].some((id) => versions.get(first.question)?.has(id));
  const taken = new Set(pairs.filter((pair) => !stoodTogether(pair)).map(([, { question }]) => question));
  return withVariants(inTenant, places, [...same, ...others.filter(({ question }) => taken.has(question))]);
}

/** A variant says what its original does, in words that no search need find. */
async function withVariants(inTenant: InTenant, places: Places, copies: Copy[]): Promise<Copy[]> {
  const numbers = new Set(copies.map(({ number }) => number));
  const variants = await copiesWith(inTenant, 'number', await variantsOf(inTenant, [...numbers]));
  const more = (await asking(inTenant, variants)).filter(({ number }) => !numbers.has(number));
  return [...copies, ...(await places.of(more))];
}

type Rewording = [first: Copy, other: Copy];

async function alike(inTenant: InTenant, pairs: Rewording[], least: number): Promise<Rewording[]> {
  if (least === 0) return pairs;
  const texts = await textsOf(inTenant, pairs.flat());
  return pairs.filter((pair) => {
    const [first, other] = pair.map(({ number }) => texts.get(number));
    return first && other && likenessOf(first, other) >= least;
  });
}

function asking(inTenant: InTenant, copies: Copy[]): Promise<Copy[]> {
  const questions = copies.map(({ question }) => question);
  return copiesWith(inTenant, 'question', questions);
}

/** By number, in the order given. */
export async function textsOf(inTenant: InTenant, copies: Copy[]): Promise<Map<number, Case>> {
  const stored = await storedCases(inTenant, [...new Set(copies.map(({ number }) => number))]);
  return new Map(stored.map(({ number, testCase }) => [number, testCase]));
}

/** As the first two parameters of a statement. */
export function placesIn(copies: Copy[]): [versionIds: string[], positions: number[]] {
  const places = copies.flatMap((copy) => copy.places);
  return [places.map(({ versionId }) => versionId), places.map(({ position }) => position)];
}
