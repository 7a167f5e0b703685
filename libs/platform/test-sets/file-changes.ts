import type { ImportOptions } from '#contracts';
import type { Analysis } from '#formats';
import type { Message } from '#i18n';
import { type Caller, may } from '../access/index.ts';
import { latestVersions } from '../rubrics/index.ts';
import type { Change, Revision } from './changes.ts';
import { replaceDefaults } from './defaults.ts';
import { withFamiliesKept } from './families.ts';
import type { LatestCases } from './latest-cases.ts';
import { alikePairs } from './likeness.ts';
import { changesOfRows, newlyAsked, withFreeId } from './paired-changes.ts';
import { ALIKE, Pairing, type Row, VERY_ALIKE } from './pairing.ts';
import type { StoredCase } from './stored-cases.ts';

export type SavingOptions = Pick<ImportOptions, 'mode' | 'pair' | 'openLocked'>;

export interface FileChanges extends Revision {
  problems: Message[];
  warnings: Message[];
}

/** What a file would do to a test set. Its preview and its upload both ask this, so they cannot disagree. */
export async function fileChanges(
  caller: Caller,
  latest: LatestCases,
  analysis: Analysis,
  { mode = 'replace', pair = [], openLocked = false }: SavingOptions,
): Promise<FileChanges> {
  const isHidden = ({ isOpen }: StoredCase): boolean => !isOpen && !may(caller, 'view-holdout');
  const isShown = (stored: StoredCase): boolean => !isHidden(stored);
  const isWhole = mode === 'replace';
  const current = await latest.all();
  const rows = await latest.recognise(analysis.rows(), current);

  const pairing = new Pairing(rows, current);
  const problems = correct(pairing, rows, current.filter(isShown), [pair].flat());
  const uncorrected = pairing.rowsLeft;
  await pairing.byQuestion();
  await pairing.byId(ALIKE, () => true);
  if (isWhole) {
    await pairing.byLikeness(isShown);
    await pairing.byId(0, isShown);
    await pairing.byExpectations(isShown);
  }
  const { pairs, casesLeft } = pairing;

  const locked = new Set([
    ...(await latest.lockedAmong(newlyAsked(rows, pairs))),
    ...(await resemblingLocked(newlyAsked(uncorrected, pairs), current)),
  ]);
  const mayOpen = openLocked && may(caller, 'view-holdout');
  const changes = await changesOfRows(rows, { pairs, locked, isHidden, mayOpen });

  const kept = [...current.filter(isHidden), ...(isWhole ? [] : casesLeft)];
  const taken = new Set(kept.map(({ testCase }) => testCase.id));
  const isSaved = (index: number): boolean => {
    const before = changes[index]?.before;
    return !before || isShown(before);
  };
  for (const [index, { hasOwnId, testCase }] of rows.entries()) {
    if (!hasOwnId || !isSaved(index)) continue;
    if (taken.has(testCase.id)) problems.push({ code: 'services.id-taken', at: { case: testCase.id } });
    taken.add(testCase.id);
  }
  // A case that stays has the first right to its id.
  for (const isPaired of [true, false])
    for (const [index, change] of changes.entries())
      if (change.after && isSaved(index) && !rows[index]?.hasOwnId && Boolean(change.before) === isPaired)
        change.after = withFreeId(change.after, taken);
  for (const { testCase } of await latest.erasedAmong(rows))
    problems.push({ code: 'audit.erased-case', at: { case: testCase.id } });

  const left = casesLeft.map((before): Change => {
    return { identity: before.identity, before, after: isHidden(before) ? before.testCase : undefined };
  });
  const finished = async (revision: Revision): Promise<FileChanges> => {
    const { warnings: ofVariants, ...rest } = await withFamiliesKept(latest, revision);
    const warnings = [
      ...lockWarnings(rows, changes, isHidden),
      ...ofVariants,
      ...(await unknownRubrics(latest, analysis)),
    ];
    return { ...rest, problems, warnings };
  };
  if (!isWhole) return finished({ changes, isWhole });
  const { defaults } = analysis;
  const whole = [...changes, ...left];
  // The file cannot replace a case that is hidden from its author, but its defaults are for every case.
  await replaceDefaults(
    whole.filter(({ before }) => before && isHidden(before)),
    latest.defaults,
    defaults,
  );
  return finished({ changes: whole, isWhole, defaults });
}

async function unknownRubrics({ inTenant }: LatestCases, { cases }: Analysis): Promise<Message[]> {
  const named = [...new Set(cases.flatMap(({ steps }) => steps.flatMap(({ expected }) => expected.rubrics ?? [])))];
  const known = named.length > 0 ? await inTenant((transaction) => latestVersions(transaction, named)) : [];
  const unknown = named.filter((name) => !known.some(({ rubric }) => rubric === name));
  return unknown.slice(0, 10).map((rubric) => ({ code: 'rubrics.unknown', params: { rubric } }));
}

/** The rows that are very like a locked case, and more so than like any open one. They would give it away. */
async function resemblingLocked(rows: Row[], cases: StoredCase[]): Promise<Row[]> {
  const locked = cases.filter(({ isOpen }) => !isOpen);
  const toLocked = await alikePairs(rows, locked, VERY_ALIKE);
  const open = cases.filter(({ isOpen }) => isOpen);
  const toOpen = await alikePairs([...new Set(toLocked.map(({ one }) => one))], open, VERY_ALIKE);
  const nearestOpen = new Map(toOpen.toReversed().map(({ one, likeness }) => [one, likeness]));
  return toLocked.filter(({ one, likeness }) => likeness > (nearestOpen.get(one) ?? 0)).map(({ one }) => one);
}

/** Each is a row's place, `=`, and the id of the case that it replaces, or nothing for a new case. */
function correct(pairing: Pairing, rows: Row[], cases: StoredCase[], corrections: string[]): Message[] {
  const free = new Map(corrections.length > 0 ? cases.map((stored) => [stored.testCase.id, stored]) : []);
  return corrections.flatMap((pair): Message[] => {
    const [row, id] = [rows[parseInt(pair) - 1], pair.slice(pair.indexOf('=') + 1)];
    const stored = free.get(id);
    if (!row || (id && !free.delete(id))) return [{ code: 'services.bad-pair', params: { pair } }];
    pairing.settle(row, stored);
    return [];
  });
}

function lockWarnings(rows: Row[], changes: Change[], isHidden: (stored: StoredCase) => boolean): Message[] {
  const counts = { 'left-locked': 0, 'saved-locked': 0, 'stays-locked': 0, opened: 0 };
  for (const [index, { before, after, opens }] of changes.entries()) {
    const row = rows[index];
    if (opens) counts.opened++;
    else if (before && isHidden(before)) counts['left-locked']++;
    else if (after?.split === row?.testCase.split) continue;
    else if (before?.testCase.split !== 'holdout') counts['saved-locked']++;
    else if (row?.saysOpen) counts['stays-locked']++;
  }
  return (Object.entries(counts) as [keyof typeof counts, number][])
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => ({ code: `services.${kind}`, params: { count } }));
}
