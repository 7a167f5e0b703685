import { Injectable } from '@nestjs/common';
import {
  EtterprovError,
  Name,
  NewRubric,
  parse,
  parseField,
  type RubricDetails,
  type RubricExamples,
  type RubricList,
  type RubricView,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { exampleRubrics } from '#rules';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { refuseIfMovedOn } from '../http/index.ts';
import { RubricRow } from './entities.ts';
import { latestVersions, rubricRows, rubricView } from './queries.ts';
import { RubricUsers } from './rubric-users.ts';

/** So that the list needs no pages. */
const MOST_RUBRICS = 500;
const EARLIER_SHOWN = 20;

/** A tenant's own demands on answers, which cases name and a judge applies. */
@Injectable()
export class Rubrics {
  constructor(
    private readonly database: Database,
    private readonly users: RubricUsers,
  ) {}

  async list(caller: Caller): Promise<RubricList> {
    demand(caller, 'view');
    return this.database.inTenant(caller.tenant, async (transaction) => ({
      items: (await rubricRows(transaction, await latestVersions(transaction))).map(rubricView),
    }));
  }

  examples(caller: Caller): RubricExamples {
    demand(caller, 'view');
    return { items: exampleRubrics(caller.language ?? 'en') };
  }

  async get(caller: Caller, rubric: string): Promise<RubricDetails> {
    demand(caller, 'view');
    parseField('rubric', Name, rubric);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const [latest, ...earlier] = (await newestOf(transaction, rubric, EARLIER_SHOWN + 1)).map(rubricView);
      if (!latest) throw new EtterprovError('rubric-not-found', { rubric });
      return { ...latest, ...(await this.users.of(transaction, rubric)), earlier };
    });
  }

  /** Makes a new version, unless it is the same as the latest. */
  async save(caller: Caller, rubric: string, request: NewRubric): Promise<RubricView> {
    demand(caller, 'manage');
    parseField('rubric', Name, rubric);
    const { basedOn, ...body } = parse(NewRubric, request, 'invalid-rubric');
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await transaction.rows('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [
        `etterprov rubrics ${caller.tenant}`,
      ]);
      const [latest] = await newestOf(transaction, rubric, 1);
      refuseIfMovedOn(rubric, basedOn, latest?.version);
      if (latest && JSON.stringify(latest.body) === JSON.stringify(body)) return rubricView(latest);
      if (!latest && (await latestVersions(transaction)).length >= MOST_RUBRICS)
        throw new EtterprovError('invalid-rubric', {}, [{ code: 'rubrics.too-many', params: { max: MOST_RUBRICS } }]);

      const version = (latest?.version ?? 0) + 1;
      await this.users.admit(transaction, caller, { rubric, version });
      await transaction.insert(RubricRow, { name: rubric, version, body, createdBy: caller.actor });
      await audit(transaction, caller, { action: 'rubric-saved', subject: { rubric, version } });
      return rubricView(await transaction.table(RubricRow).findOneByOrFail({ name: rubric, version }));
    });
  }
}

function newestOf(transaction: Transaction, name: string, take: number): Promise<RubricRow[]> {
  return transaction.table(RubricRow).find({ where: { name }, order: { version: 'DESC' }, take });
}
