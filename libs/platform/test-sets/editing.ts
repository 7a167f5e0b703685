import { EtterprovError } from '#contracts';
import type { CaseRow } from '#formats';
import type { Message } from '#i18n';
import { type Caller, may } from '../access/index.ts';
import { placesOf } from './case-lists.ts';
import type { Change, Revision } from './changes.ts';
import { withFamiliesKept } from './families.ts';
import type { LatestCases } from './latest-cases.ts';
import { changesOfRows, newlyAsked, withFreeId } from './paired-changes.ts';
import { Pairing } from './pairing.ts';
import { findVersion } from './queries.ts';
import type { StoredCase } from './stored-cases.ts';

export interface Edits {
  basedOn: number;
  /** Each replaces the case with the id that it names, or is added. */
  put: CaseRow[];
  remove: string[];
  renamed: { from: string; to: string }[];
}

/** It reads only the cases that are named, so it is as quick in a large test set as in a small one. */
export async function editChanges(caller: Caller, latest: LatestCases, edits: Edits): Promise<Revision> {
  const isHidden = ({ isOpen }: StoredCase): boolean => !isOpen && !may(caller, 'view-holdout');
  const putIds = new Set(edits.put.flatMap(({ hasOwnId, testCase }) => (hasOwnId ? testCase.id : [])));
  const ids = [...new Set([...putIds, ...edits.remove, ...edits.renamed.map(({ from }) => from)])];
  await refuseIfEditedSince(latest, edits.basedOn, ids);
  const named = await latest.named(ids);
  const shown = named.filter((stored) => !isHidden(stored));
  const rows = await latest.recognise(edits.put, shown);

  const problems: Message[] = [
    ...named
      .filter((stored) => isHidden(stored) && putIds.has(stored.testCase.id))
      .map(({ testCase }) => ({ code: 'services.id-taken', at: { case: testCase.id } }) as const),
    ...(await latest.erasedAmong(rows)).map(
      ({ testCase }) => ({ code: 'audit.erased-case', at: { case: testCase.id } }) as const,
    ),
  ];
  if (problems.length > 0) throw new EtterprovError('invalid-test-set', {}, problems.slice(0, 100));

  const pairing = new Pairing(rows, shown);
  pairByName(pairing, edits);
  // A case that is removed and put back under another id is still the same one.
  await pairing.byQuestion();
  await pairing.byLikeness(() => true);
  const locked = new Set(await latest.lockedAmong(newlyAsked(rows, pairing.pairs)));
  const mayOpen = may(caller, 'view-holdout');
  const changes = await changesOfRows(rows, { pairs: pairing.pairs, locked, isHidden, mayOpen });

  await freeIds(
    latest,
    changes.filter((_, index) => !rows[index]?.hasOwnId),
    new Set(putIds),
  );
  const removed = pairing.casesLeft.map((before): Change => ({ identity: before.identity, before }));
  return withFamiliesKept(latest, { changes: [...changes, ...removed], isWhole: false });
}

/** Gives each case an id that no other has. They are looked up together, since thousands of proposals are saved at once. */
async function freeIds(latest: LatestCases, changes: Change[], taken: Set<string>): Promise<void> {
  let left = changes.flatMap((change) => (change.after ? { change, wanted: change.after } : []));
  while (left.length > 0) {
    const ids = left.map(({ change, wanted }) => (change.after = withFreeId(wanted, taken)).id);
    const held = new Set((await latest.named(ids)).map(({ testCase }) => testCase.id));
    left = left.filter(
      ({ change: { before, after } }) => after && after.id !== before?.testCase.id && held.has(after.id),
    );
  }
}

/** Each row replaces the case that is renamed to its id, or else the one that has it. */
function pairByName(pairing: Pairing, { renamed, remove }: Edits): void {
  const cases = new Map(pairing.casesLeft.map((stored) => [stored.testCase.id, stored]));
  const rows = new Map(pairing.rowsLeft.filter(({ hasOwnId }) => hasOwnId).map((row) => [row.testCase.id, row]));
  const freed = new Set([...remove, ...renamed.map(({ from }) => from)]);
  for (const { from, to } of renamed) {
    const [stored, row] = [cases.get(from), rows.get(to)];
    // Taking the id of a case that stays would remove that case unasked.
    if (!stored || !row || (cases.has(to) && !freed.has(to)))
      throw new EtterprovError('invalid-test-set', {}, [
        { code: 'services.bad-pair', params: { pair: `${to}=${from}` } },
      ]);
    pairing.settle(row, stored);
    cases.delete(from);
    rows.delete(to);
  }
  for (const [id, row] of rows) if (cases.has(id)) pairing.settle(row, cases.get(id));
}

/** Edits of different cases go together, whichever version they were made on. Two edits of one case do not. */
async function refuseIfEditedSince(latest: LatestCases, basedOn: number, ids: string[]): Promise<void> {
  if (basedOn === (latest.version?.version ?? 0)) return;
  const numbers = await latest.numbersNamed(ids);
  const places = await latest.inTenant(async (transaction) =>
    placesOf(transaction, [(await findVersion(transaction, latest.testSet, basedOn)).id], numbers),
  );
  const seen = new Set(places.map(({ number }) => number));
  if (numbers.some((number) => seen.has(number) !== latest.holds(number))) throw new EtterprovError('edited-meanwhile');
}
