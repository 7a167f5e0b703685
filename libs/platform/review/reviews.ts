import { Injectable } from '@nestjs/common';
import { type LabelledAnswer, LabelQuery, type Page, parse, ReviewTopic, type RunReview } from '#contracts';
import { Database } from '#database';
import { type Caller, demand } from '../access/index.ts';
import { ATTEMPTS, findRun } from '../runs/index.ts';
import { positionsKnownAs } from '../test-sets/index.ts';
import { calibratedJudges } from './agreements.ts';
import { correctedPassRate } from './corrected.ts';
import { judgesOf } from './identities.ts';
import { IMPORT_COLUMNS, type ImportRow, importView } from './import-view.ts';
import { labelledAnswers, type Listed } from './labelled-answers.ts';
import { sampledRun, sampleProgress } from './sample.ts';
import { judgeVerdict, rubricOfRun, topicOf } from './topics.ts';

/** What labels say of one run. They stand beside its scores, and change none. */
@Injectable()
export class Reviews {
  constructor(private readonly database: Database) {}

  async get(caller: Caller, id: string, query: ReviewTopic = {}): Promise<RunReview> {
    demand(caller, 'view');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const run = await findRun(transaction, id);
      const topic = topicOf(rubricOfRun(run, parse(ReviewTopic, query).rubric));
      const sample = await sampledRun(transaction, run);
      const { labelled: sampled } = await sampleProgress(transaction, sample, topic);
      const imports = await transaction.rows<ImportRow>(
        `SELECT ${IMPORT_COLUMNS} FROM label_imports WHERE (origin_id, topic) = ($1, $2) ORDER BY seq DESC LIMIT 100`,
        [run.originId, topic],
      );
      const isCorrectable = sampled > 0 && run.state === 'completed';
      return {
        sampled,
        correctedPassRate: isCorrectable ? await correctedPassRate(transaction, run, sample.id, topic) : null,
        judges: await calibratedJudges(transaction, await judgesOf(transaction, run), run.plan.rubrics),
        imports: imports.map((row) => importView(caller, row)),
      };
    });
  }

  /** In the order that they were first labelled. */
  async labels(caller: Caller, id: string, query: LabelQuery = {}): Promise<Page<LabelledAnswer>> {
    demand(caller, 'view');
    const { limit, cursor = '0', only, case: caseId, rubric } = parse(LabelQuery, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const run = await findRun(transaction, id);
      const topic = topicOf(rubricOfRun(run, rubric));
      const named =
        caseId === undefined ? null : [...(await positionsKnownAs(transaction, caller, run, [caseId])).values()];
      const listed = await transaction.rows<Listed>(
        `SELECT * FROM (
           SELECT seq, run_id, position, repetition, given, ${judgeVerdict('$6')} AS verdict
           FROM (
             SELECT min(seq) AS seq, invoked_in, position, repetition, array_agg(verdict) AS given FROM labels
             WHERE (origin_id, topic) = ($3, $6) AND ($2::int[] IS NULL OR position = ANY($2))
             GROUP BY 2, 3, 4 HAVING min(seq) > $4 ORDER BY 1
           ) AS labelled JOIN ${ATTEMPTS} USING (invoked_in, position, repetition) WHERE run_id = $1
         ) AS answers WHERE ${only ? 'verdict <> ANY(given)' : 'true'} ORDER BY seq LIMIT $5`,
        [run.id, named, run.originId, cursor, limit + 1, topic],
      );
      return labelledAnswers(transaction, caller, listed, topic, limit);
    });
  }
}
