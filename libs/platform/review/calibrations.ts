import { Injectable } from '@nestjs/common';
import {
  type CalibratedJudge,
  type Calibration,
  DisagreementQuery,
  EtterprovError,
  type JudgeList,
  type JudgeStanding,
  type LabelledAnswer,
  type Page,
  parse,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { calibrate, describeCalibration, membersOf } from '#rules';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { ModelPolicy, Models } from '../model-policy/index.ts';
import { latestVersions } from '../rubrics/index.ts';
import { agreements, calibratedJudges, labelledVerdicts, scoredDigests } from './agreements.ts';
import { currentIdentities, type UsedIdentity, usedIdentities } from './identities.ts';
import { labelledAnswers, type Listed } from './labelled-answers.ts';
import { scorableDigests } from './scorable.ts';
import { topicOf } from './topics.ts';

/** How far each of a tenant's judge identities agrees with people. */
@Injectable()
export class Calibrations {
  constructor(
    private readonly database: Database,
    private readonly policy: ModelPolicy,
    private readonly models: Models,
  ) {}

  async list(caller: Caller): Promise<JudgeList> {
    demand(caller, 'view');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const used = await usedIdentities(transaction);
      const current = currentIdentities(this.models, used);
      const scorable = await scorableDigests(transaction);
      return {
        items: await this.standings(transaction, caller, used, { current, scorable }),
        untried: this.policy.judges(caller.tenant).filter((judge) => !current.has(judge)),
        labelledAnswers: scorable.length,
      };
    });
  }

  async get(caller: Caller, id: string): Promise<JudgeStanding> {
    demand(caller, 'view');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const used = await usedIdentities(transaction);
      const [standing] = await this.standings(
        transaction,
        caller,
        used.filter((judge) => judge.id === id),
        {
          current: currentIdentities(this.models, used),
          scorable: await scorableDigests(transaction),
        },
      );
      if (!standing) throw new EtterprovError('not-found');
      return standing;
    });
  }

  /** The answers that count against its calibration: labelled otherwise, skipped, or with labels that conflict. */
  async disagreements(caller: Caller, id: string, query: DisagreementQuery = {}): Promise<Page<LabelledAnswer>> {
    demand(caller, 'view');
    const { limit, cursor = '0', rubric } = parse(DisagreementQuery, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      if (!(await usedIdentities(transaction)).some((judge) => judge.id === id)) throw new EtterprovError('not-found');
      const [version] = await latestVersions(transaction, rubric === undefined ? [] : [rubric]);
      if (rubric !== undefined && !version) throw new EtterprovError('rubric-not-found', { rubric });
      const topic = topicOf(version);
      const listed = await transaction.rows<Listed>(
        `SELECT * FROM (${labelledVerdicts('calibrates')}) AS pairs
         WHERE label <> verdict AND seq > $3 ORDER BY seq LIMIT $4`,
        [[id], topic, cursor, limit + 1],
      );
      return labelledAnswers(transaction, caller, listed, topic, limit);
    });
  }

  private async standings(
    transaction: Transaction,
    caller: Caller,
    wanted: UsedIdentity[],
    { current, scorable }: { current: Map<string, UsedIdentity>; scorable: string[] },
  ): Promise<JudgeStanding[]> {
    const labelled = await transaction.column<string>('SELECT DISTINCT topic FROM labels');
    const rubrics = (await latestVersions(transaction)).filter((each) => labelled.includes(topicOf(each)));
    const judges = await calibratedJudges(transaction, wanted, rubrics);
    const byModel = await agreements(transaction, wanted, 'model');
    const configured = this.policy.judges(caller.tenant);
    const standings: JudgeStanding[] = [];
    for (const [index, judge] of wanted.entries()) {
      const { calibration, rubrics: ofRubrics } = judges[index] as CalibratedJudge;
      const modelLabelled = byModel.get(judge.id);
      const scored = await scoredDigests(transaction, judge.id);
      standings.push({
        ...judge,
        calibration,
        rubrics: ofRubrics,
        summary: reasonFor(caller, describeCalibration(calibration)),
        modelLabelled: modelLabelled ? figuresOf(calibrate(modelLabelled)) : null,
        unscoredLabels: scorable.filter((digest) => !scored.has(digest)).length,
        current:
          current.get(judge.model) === judge && membersOf(judge.model).every((model) => configured.includes(model)),
        lastUsedAt: judge.lastUsedAt.toISOString(),
      });
    }
    return standings;
  }
}

function figuresOf({
  table,
  unsettled,
  labels,
  kappa,
  sensitivity,
  specificity,
}: Calibration): JudgeStanding['modelLabelled'] {
  return { table, unsettled, labels, kappa, sensitivity, specificity };
}
