import type { z } from 'zod';
import { type AttemptFilter, type AttemptKey, type Case, EtterprovError, type Outcome, type Split } from '#contracts';
import type { Transaction } from '#database';
import type { Caller } from '../../access/index.ts';
import { bytesOf, firstRows, PAGE_BYTES } from '../../setup/index.ts';
import { auditCasesShown, caseAt, caseText, OPEN, positionsKnownAs, shownTo } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import { answeredIn, answerErased, savedAnswer, savedTexts } from '../fragments.ts';
import { asReadBy } from '../reasoning.ts';
import type { AttemptResult, AttemptTexts, SavedAnswer, Slot } from '../stored-attempts.ts';

export interface AttemptRow extends Slot {
  id: string;
  inputDigest: string;
  split: Split;
  erased: boolean;
  answerErased: boolean;
  answeredIn: string | null;
  outcome: Outcome;
  result: AttemptResult;
  shown: boolean;
  isOpen: boolean;
  /** The three texts are null for a holdout case that the caller may not see. */
  testCase: Case | null;
  answer: SavedAnswer | null;
  texts: AttemptTexts | null;
}

type InJson = 'result' | 'testCase' | 'answer' | 'texts';

/** With its JSON as text, so that the connection is not held while that is parsed. */
export type UnparsedRow = Omit<AttemptRow, InJson> & Record<InJson, string | null>;

export function parsedRow(run: RunRow, row: UnparsedRow): AttemptRow {
  const parsed = (column: InJson): unknown => JSON.parse(row[column] ?? 'null');
  const answer = parsed('answer') as AttemptRow['answer'];
  return {
    ...row,
    result: parsed('result') as AttemptRow['result'],
    testCase: parsed('testCase') as AttemptRow['testCase'],
    answer: answer && asReadBy(run.plan, answer),
    texts: parsed('texts') as AttemptRow['texts'],
  };
}

export function cursorOf({ position, repetition }: Slot): string {
  return `${position}-${repetition}`;
}

export function slotOf(cursor = '0-0'): Slot {
  const [position = 0, repetition = 0] = cursor.split('-').map(Number);
  return { position, repetition };
}

export async function findAttempt(
  transaction: Transaction,
  caller: Caller,
  run: RunRow,
  { case: id, repetition }: z.output<typeof AttemptKey>,
): Promise<AttemptRow> {
  const position = (await positionsKnownAs(transaction, caller, run, [id])).get(id);
  const among = position === undefined ? [] : [{ position, repetition }];
  const [row] = (await attemptRows(transaction, caller, run, { among, limit: 1 })).rows;
  if (!row) throw new EtterprovError('not-found');
  return parsedRow(run, row);
}

interface Wanted extends Pick<AttemptFilter, 'outcome' | 'panel'> {
  limit: number;
  after?: Slot;
  position?: number;
  among?: Slot[];
}

/** Holdout texts are left in the database, so no mapper can let them out. */
export async function attemptRows(
  transaction: Transaction,
  caller: Caller,
  run: RunRow,
  { limit, after = slotOf(), position, among, outcome, panel }: Wanted,
): Promise<{ rows: UnparsedRow[]; isCut: boolean }> {
  const shown = shownTo(caller);
  const { rows, isCut } = await firstRows<UnparsedRow>(
    transaction,
    `SELECT page.*, ${answerErased('$10', 'page.position')} AS "answerErased", ${answeredIn('page')} AS "answeredIn",
       CASE WHEN shown THEN ${caseText('page')}::text END AS "testCase",
       CASE WHEN shown THEN ${savedAnswer('page')}::text END AS answer,
       CASE WHEN shown THEN ${savedTexts('page')}::text END AS texts
     FROM (
       SELECT position, repetition, outcome, result::text, invoked_in, scored_in, id, input_digest AS "inputDigest", split, erased,
         number, ${shown} AS shown, ${OPEN} AS "isOpen"
       FROM (
         SELECT * FROM attempts WHERE run_id = $1 AND (position, repetition) > ($3, $4) ${panel ? 'AND disputed' : ''}
           AND ($6::text IS NULL OR outcome = $6) AND ($7::int IS NULL OR position = $7)
           AND ($8::int[] IS NULL OR (position = ANY($8) AND position || '-' || repetition = ANY($9)))
       ) AS attempts, ${caseAt('$2')}
       ORDER BY position, repetition LIMIT $5
     ) AS page
     ORDER BY position, repetition`,
    [
      run.id,
      run.versionId,
      after.position,
      after.repetition,
      limit,
      outcome,
      position,
      among?.map((slot) => slot.position),
      among?.map(cursorOf),
      run.originId,
    ],
    bytesOf('result', 'testCase', 'answer', 'texts'),
    PAGE_BYTES,
  );
  const positions = rows.flatMap((row) => (row.testCase && !row.isOpen ? row.position : []));
  const { service, testSet } = run;
  await auditCasesShown(transaction, caller, run.versionId, positions, { service, testSet, run: run.id });
  return { rows, isCut };
}
