import { Injectable } from '@nestjs/common';
import {
  type Case,
  EtterprovError,
  type NamedRubric,
  parse,
  type ReleasedAnswers,
  ReviewStep,
  ReviewTopic,
  type ReviewTurn,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { rubricsAt } from '../rubrics/index.ts';
import { asReadBy, findRun, type RunRow, type SavedAnswer, savedAnswer } from '../runs/index.ts';
import { auditCasesShown, caseAt, caseText } from '../test-sets/index.ts';
import { type AnswerKey, digester } from './answers.ts';
import { blindSteps } from './blind-steps.ts';
import { calibratesJudge } from './picking.ts';
import { drawSample, leftFor, sampledRun, sampleProgress } from './sample.ts';
import { rubricOfRun, topicOf } from './topics.ts';

/** After this, an answer that a reviewer has left on the screen goes to the next who asks. */
const HELD_MINUTES = 10;

interface Next extends AnswerKey {
  rank: number;
  wasShown: boolean;
  testCase: Case;
  answer: SavedAnswer;
}

/** Hands out a run's sample in its order, one answer at a time. The only way past an answer is to label or skip it. */
@Injectable()
export class BlindReview {
  constructor(private readonly database: Database) {}

  /** Saves the label, if there is one, and gives the caller's next answer. */
  async step(caller: Caller, id: string, request: ReviewStep = {}, query: ReviewTopic = {}): Promise<ReviewTurn> {
    demand(caller, 'review');
    const { label } = parse(ReviewStep, request);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const named = await findRun(transaction, id);
      if (named.state !== 'completed') throw new EtterprovError('run-not-completed');
      const run = await sampledRun(transaction, named);
      const version = rubricOfRun(named, parse(ReviewTopic, query).rubric);
      await drawSample(transaction, run, topicOf(version));
      const [rubric] = await rubricsAt(transaction, version && [version]);
      const queue = new Queue(transaction, caller, run, rubric);
      if (label) await queue.label(label);
      return queue.turn();
    });
  }

  /** The caller's answer goes to the next who asks. If nobody has, the caller is given it again. */
  async release(caller: Caller, id: string): Promise<ReleasedAnswers> {
    demand(caller, 'review');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const run = await sampledRun(transaction, await findRun(transaction, id));
      const released = await transaction.rows(
        `UPDATE sampled_answers SET shown_at = NULL
         WHERE run_id = $1 AND shown_to = $2 AND shown_at IS NOT NULL AND verdict IS NULL RETURNING rank`,
        [run.id, caller.actor],
      );
      return { released: released.length };
    });
  }
}

class Queue {
  private readonly calibrates: boolean;
  private readonly topic: string;
  private readonly subject: { service: string; testSet: string; run: string };

  constructor(
    private readonly transaction: Transaction,
    private readonly caller: Caller,
    private readonly run: RunRow,
    private readonly rubric?: NamedRubric,
  ) {
    this.topic = topicOf(rubric);
    this.calibrates = calibratesJudge(caller, run, 'random');
    this.subject = { service: run.service, testSet: run.testSet, run: run.id };
  }

  async label({ ticket, verdict }: NonNullable<ReviewStep['label']>): Promise<void> {
    const { transaction, caller, run } = this;
    const held = await this.next();
    if (held?.rank !== ticket || !held.wasShown) throw new EtterprovError('review-moved-on');
    const digest = (await digester(transaction, this.rubric))(held.testCase, held.answer.answers);
    await transaction.rows(
      `WITH labelled AS (UPDATE sampled_answers SET verdict = $3, shown_to = $4 WHERE (run_id, topic, rank) = ($1, $8, $2) RETURNING *)
       INSERT INTO labels (origin_id, invoked_in, position, repetition, digest, verdict, made_by, calibrates, created_by, topic)
       SELECT $5, invoked_in, position, repetition, $6, verdict, 'people', $7, shown_to, topic FROM labelled`,
      [run.id, ticket, verdict, caller.actor, run.originId, digest, this.calibrates, this.topic],
    );
    await audit(transaction, caller, {
      action: 'answer-labelled',
      subject: this.subject,
      details: { digest, verdict, rubric: this.topic || undefined },
    });
  }

  async turn(): Promise<ReviewTurn> {
    const { transaction, caller, run, calibrates, rubric, topic } = this;
    const { labelled, labelledByYou } = await sampleProgress(transaction, run, topic, caller.actor);
    const left = await transaction.value<number>(`SELECT count(*)::int FROM ${leftFor(caller)}`, [
      run.id,
      run.versionId,
      topic,
    ]);
    const counts = { labelled, labelledByYou, left, rubric };
    const next = await this.next();
    if (!next) return { ...counts, calibrates, answer: null };
    await transaction.rows(
      'UPDATE sampled_answers SET shown_to = $3, shown_at = now() WHERE (run_id, topic, rank) = ($1, $4, $2)',
      [run.id, next.rank, caller.actor, topic],
    );
    await auditCasesShown(transaction, caller, run.versionId, [next.position], this.subject);
    return {
      ...counts,
      calibrates,
      answer: {
        ticket: next.rank,
        context: next.testCase.context,
        steps: blindSteps(next.testCase, asReadBy(run.plan, next.answer).answers, run.plan.form, rubric?.rubric),
      },
    };
  }

  /**
   * An answer that the caller has already been shown comes first. Those shown to others come last, and are still given
   * out, since those reviewers may have left. If two label the same answer, the first label stands.
   */
  private async next(): Promise<Next | undefined> {
    const { transaction, caller, run } = this;
    const [next] = await transaction.rows<Next>(
      `SELECT next.*, ${savedAnswer('next')} AS answer,
         (SELECT ${caseText()} FROM ${caseAt('$2', 'next.position')}) AS "testCase"
       FROM (
         SELECT rank, invoked_in, position, repetition, shown_to IS NOT NULL AS "wasShown" FROM ${leftFor(caller)}
         ORDER BY shown_to IS DISTINCT FROM $4, (shown_at > now() - interval '${HELD_MINUTES} minutes') IS TRUE, rank
         LIMIT 1
       ) AS next`,
      [run.id, run.versionId, this.topic, caller.actor],
    );
    return next;
  }
}
