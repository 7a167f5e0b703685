import { Injectable } from '@nestjs/common';
import { type StartedCalibration, EtterprovError, NewCalibrationRuns, parse } from '#contracts';
import { Database, type Transaction } from '#database';
import { judgeNamed } from '#rules';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { problemsWithJudgeName } from '../judging/index.ts';
import { ModelPolicy } from '../model-policy/index.ts';
import { Runs } from '../runs/index.ts';
import { Configuration } from '../setup/index.ts';
import { scoredDigests } from './agreements.ts';
import { currentIdentities, usedIdentities } from './identities.ts';
import { SCORABLE } from './scorable.ts';

interface Unscored {
  run: string;
  service: string;
  cases: string[];
}

/** Has a judge score the answers that people have labelled, as derived runs of those cases alone, which no gate reads. */
@Injectable()
export class CalibrationRuns {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly policy: ModelPolicy,
    private readonly runs: Runs,
  ) {}

  async start(caller: Caller, request: NewCalibrationRuns): Promise<StartedCalibration> {
    demand(caller, 'run');
    demand(caller, 'manage-gates');
    const judge = judgeNamed(parse(NewCalibrationRuns, request).judge);
    const judges = this.policy.judges(caller.tenant);
    const problems = problemsWithJudgeName({ ...this.configuration.settings, judges }, judge);
    if (problems.length > 0) throw new EtterprovError('invalid-request', {}, problems);

    const unscored = await this.database.inTenant(caller.tenant, async (transaction) =>
      unscoredBy(transaction, currentIdentities(await usedIdentities(transaction)).get(judge)?.id),
    );
    const started: StartedCalibration = { runs: [], passedOver: [] };
    // The ids of the cases come from the database, so none is a guess at the holdout.
    const starter: Caller = { ...caller, permissions: [...caller.permissions, 'view-holdout'] };
    for (const { run, service, cases } of unscored) {
      try {
        started.runs.push((await this.runs.derive(starter, run, { mode: 'judge-again', judge, cases })).id);
      } catch (error) {
        // The judge may be kin to one service, and still score the others' answers.
        if (!(error instanceof EtterprovError)) throw error;
        const reasons = [error.summary, ...error.reasons].map((reason) => reasonFor(caller, reason));
        started.passedOver.push({ run, service, reasons });
      }
    }
    return started;
  }
}

/** Each answer once, from the fullest run that carries it. One that is being judged just now is left alone. */
async function unscoredBy(transaction: Transaction, identity: string | undefined): Promise<Unscored[]> {
  // Read first: as a subquery, it is planned as a loop over every pair of labels.
  const scored = identity ? await scoredDigests(transaction, identity) : [];
  return transaction.rows(
    `SELECT run, service, array_agg(DISTINCT id) AS cases FROM (
       SELECT DISTINCT ON (labels.digest) runs.id AS run, service, cases.id
       FROM ${SCORABLE} AND labels.digest <> ALL($1)
         AND labels.origin_id NOT IN (SELECT origin_id FROM runs WHERE ended_at IS NULL)
       ORDER BY labels.digest, labels.seq, cardinality(positions) DESC NULLS FIRST, runs.seq DESC
     ) AS answers GROUP BY 1, 2 ORDER BY 2, 1`,
    [[...scored]],
  );
}
