import { Injectable } from '@nestjs/common';
import {
  MOST_COUNTED_ANSWERS,
  type Page,
  parse,
  type RubricVersion,
  type WaitingReview,
  WaitingReviewQuery,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { type Caller, demand } from '../access/index.ts';
import { toPage } from '../http/index.ts';
import { ATTEMPTS, findRun, LINKED, READABLE, type RunRow, RUNS } from '../runs/index.ts';
import { LISTED_WHEN, SERVICES } from '../services/index.ts';
import { caseAt, TEST_SET_IN_USE, TEST_SETS } from '../test-sets/index.ts';
import { leftFor, readableBy, sampledRun, sampleProgress } from './sample.ts';
import { judgedOn, topicOf } from './topics.ts';

/** What a reviewer can go on with. It says nothing of how any run went. */
@Injectable()
export class WaitingReviews {
  constructor(private readonly database: Database) {}

  /** The newest run first. `limit` counts runs, and a run has one more review for each of its rubrics. */
  async list(caller: Caller, query: WaitingReviewQuery = {}): Promise<Page<WaitingReview>> {
    demand(caller, 'review');
    const { limit, cursor } = parse(WaitingReviewQuery, query);
    const runs = await this.database.inTenant(caller.tenant, (transaction) => runsToReview(transaction, cursor));
    const waiting: { seq: string; reviews: WaitingReview[] }[] = [];
    for (const { id, seq } of runs) {
      const reviews = await this.database.inTenant(caller.tenant, (transaction) => reviewsOf(transaction, caller, id));
      if (reviews.length > 0) waiting.push({ seq, reviews });
      if (waiting.length > limit) break;
    }
    const { items, nextCursor } = toPage(waiting, limit, 'seq', ({ reviews }) => reviews);
    return { items: items.flat(), nextCursor };
  }
}

/**
 * The latest completed and judged run of each service and each of its whole test sets, unless either is archived.
 * What a matrix or the optimiser tries out counts only once someone has begun to review it.
 */
function runsToReview(transaction: Transaction, before?: string): Promise<{ id: string; seq: string }[]> {
  return transaction.rows(
    `SELECT id, seq FROM (
       SELECT DISTINCT ON (service, test_set) id, seq, texts_erased_at FROM ${RUNS}
       WHERE ${READABLE} AND json_array_length(judge_identities) > 0 AND ${LINKED} AND ${TEST_SET_IN_USE}
         AND service IN (SELECT name FROM ${SERVICES} WHERE ${LISTED_WHEN.exclude})
         AND (series_id IS NULL OR EXISTS (SELECT FROM sampled_answers WHERE run_id = runs.id))
       ORDER BY service, test_set, seq DESC
     ) AS latest WHERE texts_erased_at IS NULL AND ($1::bigint IS NULL OR seq < $1) ORDER BY seq DESC`,
    [before],
  );
}

async function reviewsOf(transaction: Transaction, caller: Caller, id: string): Promise<WaitingReview[]> {
  const run = await findRun(transaction, id);
  const reviews: WaitingReview[] = [];
  for (const rubric of [undefined, ...(run.plan.rubrics ?? [])])
    reviews.push(await reviewOf(transaction, caller, run, rubric));
  return reviews.filter(({ left }) => left > 0);
}

async function reviewOf(
  transaction: Transaction,
  caller: Caller,
  run: RunRow,
  rubric?: RubricVersion,
): Promise<WaitingReview> {
  const topic = topicOf(rubric);
  const sample = await sampledRun(transaction, run);
  const { drawn, labelledByYou } = await sampleProgress(transaction, sample, topic, caller.actor);
  const answers =
    drawn > 0
      ? `SELECT FROM ${leftFor(caller)}`
      : `SELECT DISTINCT position FROM ${ATTEMPTS}, ${caseAt('$2')}
         WHERE run_id = $1 AND ${judgedOn('$3')} AND ${readableBy(caller, 'attempts.position')} ORDER BY position`;
  const left = await transaction.value<number>(
    `SELECT count(*)::int FROM (${answers} LIMIT ${MOST_COUNTED_ANSWERS}) AS answers`,
    [sample.id, sample.versionId, topic],
  );
  const { service, testSet, createdAt } = run;
  const titles = await transaction.one<WaitingReview['titles']>(
    `SELECT (SELECT coalesce(title, name) FROM ${SERVICES} WHERE name = $1) AS service,
       (SELECT coalesce(title, name) FROM ${TEST_SETS} WHERE name = $2) AS "testSet"`,
    [service, testSet],
  );
  return {
    run: run.id,
    rubric: rubric?.rubric,
    service,
    testSet,
    titles,
    createdAt: createdAt.toISOString(),
    labelledByYou,
    left,
  };
}
