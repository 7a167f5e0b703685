import type { Case, DocumentView } from '#contracts';
import type { InTenant } from '#database';
import { pacer } from '#formats';
import { listsBy, quoteFinder } from '#rules';
import { type Caller, may } from '../access/index.ts';
import { proposedFrom } from '../proposals/index.ts';
import { latestVersion, numbersFrom, storedCases } from '../test-sets/index.ts';
import type { DocumentRow } from './queries.ts';

const PASSAGES_AT_ONCE = 200;

interface PassageRow {
  seq: number;
  number: number;
  characters: number;
  words: string;
}

interface CoveredPassage extends Omit<PassageRow, 'words'> {
  /** How many quote it, of those that the caller may see. */
  cases: number;
  proposals: number;
  /** Those of all that quote it. */
  groups: string[];
}

/** A case or a proposal that was drafted from a document. */
interface Quoting {
  testCase: Case;
  isProposal: boolean;
  isOpen: boolean;
}

export interface CoveredDocument {
  row: DocumentRow;
  passages: CoveredPassage[];
  /** The cases whose quotes it does not have. */
  flagged: Quoting[];
}

/** Finds where each case's quote stands today. Nothing of it is stored, so it cannot go out of date. */
export async function coverageOf(
  inTenant: InTenant,
  caller: Caller,
  testSet: string,
  documents: DocumentRow[],
): Promise<{ version: number; documents: CoveredDocument[] }> {
  const latest = await inTenant((transaction) => latestVersion(transaction, testSet));
  const version = latest?.version ?? 0;
  if (documents.length === 0) return { version, documents: [] };
  const numbers = latest ? await inTenant((transaction) => numbersFrom(transaction, latest.id, 'document')) : [];
  const proposed = await inTenant((transaction) => proposedFrom(transaction, testSet, 'document'));
  const quoting = listsBy<Quoting, string | undefined>(
    [
      ...(await storedCases(inTenant, numbers)).map((stored) => ({ ...stored, isProposal: false })),
      ...proposed.map((each) => ({ ...each, isProposal: true })),
    ],
    ({ testCase }) => testCase.origin?.document?.name,
  );

  const covered: CoveredDocument[] = [];
  for (const row of documents) {
    const own = quoting.get(row.name) ?? [];
    covered.push({ row, ...(await cover(caller, await passagesOf(inTenant, row.id, own.length > 0), own)) });
  }
  return { version, documents: covered };
}

async function cover(caller: Caller, rows: PassageRow[], quoting: Quoting[]): Promise<Omit<CoveredDocument, 'row'>> {
  const pace = pacer();
  const find = quoteFinder(rows.map(({ words }) => words));
  const passages = rows.map(({ words: _words, ...row }): CoveredPassage => ({
    ...row,
    cases: 0,
    proposals: 0,
    groups: [],
  }));
  const flagged: Quoting[] = [];
  for (const each of quoting) {
    await pace();
    const { origin, group } = each.testCase;
    if (!origin?.document?.quote) continue;
    const isShown = each.isOpen || may(caller, 'view-holdout');
    const found = find(origin.document.quote).flatMap((place) => passages[place] ?? []);
    if (found.length === 0 && isShown && !each.isProposal) flagged.push(each);
    for (const passage of found) {
      if (isShown) passage[each.isProposal ? 'proposals' : 'cases']++;
      if (group) passage.groups.push(group);
    }
  }
  return { passages, flagged };
}

/** In short transactions. */
async function passagesOf(inTenant: InTenant, id: string, withWords: boolean): Promise<PassageRow[]> {
  const passages: PassageRow[] = [];
  for (;;) {
    const some = await inTenant((transaction) =>
      transaction.rows<PassageRow>(
        `SELECT seq::float8, number, octet_length(text) AS characters, CASE WHEN $4 THEN words ELSE '' END AS words
         FROM document_passages WHERE document_id = $1 AND number > $2 ORDER BY number LIMIT $3`,
        [id, passages.at(-1)?.number ?? 0, PASSAGES_AT_ONCE, withWords],
      ),
    );
    passages.push(...some);
    if (some.length < PASSAGES_AT_ONCE) return passages;
  }
}

export function documentView({ row, passages, flagged }: CoveredDocument): DocumentView {
  return {
    ...row,
    passages: passages.length,
    withCases: passages.filter(({ cases }) => cases > 0).length,
    withProposals: passages.filter(({ cases, proposals }) => cases === 0 && proposals > 0).length,
    flagged: flagged.length,
    uploadedAt: row.uploadedAt.toISOString(),
  };
}
