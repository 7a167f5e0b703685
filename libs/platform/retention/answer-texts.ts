import { EtterprovError } from '#contracts';
import type { Transaction } from '#database';
import { UNFINISHED } from '../runs/index.ts';

/** Every table that holds what a service, a judge or an evaluator said. Each has `run_id` and `position`. */
export const ANSWER_TEXT_TABLES = ['answers', 'attempt_texts'];

/** `among` is an SQL condition on `runs`. */
export async function refuseIfUnderWay(transaction: Transaction, among: string, values: unknown[]): Promise<void> {
  const [found] = await transaction.rows<{ run: string }>(
    `SELECT id AS run FROM runs WHERE ${among} AND ${UNFINISHED} LIMIT 1`,
    values,
  );
  if (found) throw new EtterprovError('run-under-way', found, [], found);
}
