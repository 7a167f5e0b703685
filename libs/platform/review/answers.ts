import type { Answer } from '#contracts';
import type { Transaction } from '#database';
import { outputOf } from '#rules';
import type { RunRow } from '../runs/index.ts';
import { sha256 } from '../setup/index.ts';

/** An SQL condition on `attempts` joined with their `cases`: a judge was needed, whatever came of it. */
export const JUDGED = `(attempts.judges <> '' OR (attempts.outcome = 'unscored' AND cases.needs_judge))`;

/** Where an answer is saved, whichever runs carry it. */
export interface AnswerKey {
  invoked_in: string;
  position: number;
  repetition: number;
}

/** SQL for the answer that a row with an `AnswerKey` names. It is null once the text has been erased. */
export function savedAnswer(table: string): string {
  return `(SELECT body FROM answers WHERE (answers.run_id, answers.position, answers.repetition)
    = (${table}.invoked_in, ${table}.position, ${table}.repetition))`;
}

/** Gives the same digest for the same answer to the same case. Its salt keeps it from giving away an erased text. */
export async function digester(
  transaction: Transaction,
  { testSet }: RunRow,
): Promise<(caseDigest: string, answers: Answer[]) => string> {
  const { salt } = await transaction.one<{ salt: string }>('SELECT salt FROM test_sets WHERE name = $1', [testSet]);
  const substanceOf = (answer: Answer): unknown[] => [
    outputOf(answer),
    answer.refused === true,
    answer.pause?.kind,
    answer.tools?.map(({ name, arguments: given }) => [name, given]),
  ];
  return (caseDigest, answers) => sha256(salt + caseDigest + JSON.stringify(answers.map(substanceOf))).slice(0, 32);
}
