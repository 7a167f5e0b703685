import type { Case, Outcome, Score, Split } from '#contracts';
import type { Transaction } from '#database';
import { cellsOf, outputOf, saidIn } from '#rules';
import { bytesOf, firstRows, PART_BYTES } from '../../setup/index.ts';
import { caseAt, caseText, OPEN, visibilityStamp } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import { savedAnswer, savedTexts } from '../fragments.ts';
import { asReadBy } from '../reasoning.ts';
import type { AttemptTexts, SavedAnswer, Slot } from '../stored-attempts.ts';

/** About what an entry takes in memory beside its text. */
const ENTRY_BYTES = 250;

/** All that a filter can ask of an attempt. */
export interface Entry extends Slot {
  outcome: Outcome;
  isDisputed: boolean;
  split: Split;
  isOpen: boolean;
  tags: string[];
  language: string | null;
  cells: ReturnType<typeof cellsOf>;
  /** Its case's id, and each question and answer on a line of its own, folded. */
  text: string;
}

export interface Part {
  entries: Entry[];
  /** The texts were so large that it ends before its span does. */
  isCut: boolean;
  bytes: number;
}

interface Texts {
  testCase: Case | null;
  answer: SavedAnswer | null;
  texts: AttemptTexts | null;
}

/** The form in which a search compares texts: whatever their letter case and spacing, and however å is encoded. */
export function folded(text: string): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(/\s{2,}|[^\S ]/g, ' ');
}

/** The attempts after a slot and before the position `end`, in order. */
export async function readPart(
  transaction: Transaction,
  run: RunRow,
  { after, end }: { after: Slot; end: number },
): Promise<Part> {
  // Positions are given as a range, since the planner expects thousands of rows from `(position, repetition) > …`.
  const { rows, isCut } = await firstRows<Omit<Entry, 'text' | 'cells'> & Texts & { scores: Score[] | null }>(
    transaction,
    `SELECT position, repetition, outcome, disputed AS "isDisputed", CASE WHEN $6 THEN result->'scores' END AS scores,
       split, ${OPEN} AS "isOpen", to_json(tags) AS tags, language, ${caseText()} AS "testCase",
       ${savedAnswer('attempts')} AS answer,
       CASE WHEN outcome IN ('errored', 'cancelled') THEN ${savedTexts('attempts')} END AS texts
     FROM (
       SELECT * FROM attempts WHERE run_id = $1 AND position >= $3 AND position < $5 AND (position > $3 OR repetition > $4)
       ORDER BY position, repetition OFFSET 0
     ) AS attempts, ${caseAt('$2')}
     ORDER BY position, repetition`,
    [run.id, run.versionId, after.position, after.repetition, end, run.plan.classes !== undefined],
    bytesOf('testCase', 'answer', 'texts'),
    PART_BYTES,
  );
  const entries = rows.map((row): Entry => {
    const { position, repetition, outcome, isDisputed, split, isOpen, tags, language } = row;
    const cells = cellsOf(row.scores ?? []);
    return { position, repetition, outcome, isDisputed, split, isOpen, tags, language, cells, text: textOf(run, row) };
  });
  return { entries, isCut, bytes: entries.reduce((sum, { text }) => sum + ENTRY_BYTES + text.length, 0) };
}

function textOf({ plan }: RunRow, { testCase, answer, texts }: Texts): string {
  if (!testCase) return '';
  const { answers = [] } = (answer ? asReadBy(plan, answer) : texts?.unfinished) ?? {};
  return [testCase.id, ...testCase.steps.map((step) => saidIn(step)), ...answers.map(outputOf)].map(folded).join('\n');
}

/** Changes whenever a text of the run may have been erased, or a case of it locked or opened, by any process. */
export async function textsStamp(transaction: Transaction, run: RunRow): Promise<string> {
  const stamp = await transaction.one(
    `SELECT (SELECT texts_erased_at FROM runs WHERE id = $1) AS expired,
       (SELECT count(*) FROM erased_answers WHERE origin_id = $2) AS answers, ${visibilityStamp('$3')} AS cases`,
    [run.id, run.originId, run.testSet],
  );
  return JSON.stringify(stamp);
}
