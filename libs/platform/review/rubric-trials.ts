import { Injectable } from '@nestjs/common';
import { type Case, EtterprovError, type NamedRubric, NewRubricTrial, parse, type RubricTrial } from '#contracts';
import { Database, type Transaction } from '#database';
import { type Ledger, mergeLedgers, outputOf, rubricIn, summariseUsage } from '#rules';
import { type Caller, demand, may } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { JudgeSelection, Scorer, type ScoringContext, whyNoJudge } from '../judging/index.ts';
import { MeteredCalls, ModelPolicy, Models } from '../model-policy/index.ts';
import { asReadBy, ATTEMPTS, findRun, type RunRow, type SavedAnswer, savedAnswer, scoreView } from '../runs/index.ts';
import { refuseIfArchived } from '../services/index.ts';
import { caseAt, caseText, OPEN } from '../test-sets/index.ts';
import type { Texts } from './answers.ts';

/** Someone is waiting for the reply. */
const TRIAL_MS = 90_000;
const NAME = 'trial';

/** Lets staff see what a rubric makes of real answers before they save it. No score is stored, so no gate reads one. */
@Injectable()
export class RubricTrials {
  constructor(
    private readonly database: Database,
    private readonly models: Models,
    private readonly policy: ModelPolicy,
    private readonly meteredCalls: MeteredCalls,
    private readonly scorer: Scorer,
  ) {}

  async try(caller: Caller, id: string, request: NewRubricTrial): Promise<RubricTrial> {
    demand(caller, 'run');
    demand(caller, 'view');
    const { tenant, language = 'en' } = caller;
    const { answers: count, ...body } = parse(NewRubricTrial, request, 'invalid-rubric');
    const { run, sample } = await this.database.inTenant(tenant, (transaction) => sampleOf(transaction, id, count));
    const judges = await this.judgesFor(tenant, run);
    const rubrics: NamedRubric[] = [{ rubric: NAME, version: 0, ...body }];
    const signal = AbortSignal.timeout(TRIAL_MS);
    const context: ScoringContext = {
      tenant,
      judges,
      rubrics,
      language,
      signal,
      form: { type: 'text' },
      mayGoOn: async () => true,
      ticketFor: () => '',
    };

    const usage: Ledger[] = [];
    const items = await Promise.all(
      sample.map(async ({ testCase, answer }) => {
        const { answers } = asReadBy(run.plan, answer);
        const { scores, log } = await this.scorer.score(context, withOnlyRubric(testCase, answers.length), { answers });
        usage.push(this.models.meter(log.calls));
        const input = testCase.steps.slice(0, answers.length).findLast((step) => step.input)?.input;
        const shown = { case: testCase.id, input, output: outputOf(answers.at(-1) ?? {}) };
        const ofRubric = scores.filter(({ evaluator }) => rubricIn(evaluator));
        return ofRubric.map((score) => ({ ...shown, score: scoreView(caller, judges.record, score) }));
      }),
    );

    const { service, testSet } = run;
    const ledger = mergeLedgers(...usage);
    if (ledger.length > 0) await this.meteredCalls.record(tenant, { service, purpose: 'judges', ledger });
    await this.database.inTenant(tenant, (transaction) =>
      audit(transaction, caller, {
        action: 'rubric-tried',
        subject: { service, testSet, run: run.id },
        details: { answers: sample.length },
      }),
    );
    return { items: items.flat(), ...(may(caller, 'view-usage') && { usage: summariseUsage(ledger) }) };
  }

  /** The usual pick, which is no kin to any model that the run's service declared or answered with. */
  private async judgesFor(tenant: string, { plan, progress }: RunRow): Promise<JudgeSelection> {
    const avoided = [...plan.declaredModels, ...(plan.avoidAsJudge ?? [])];
    const judges = JudgeSelection.begin(this.models, this.policy.judges(tenant), avoided, progress.judging);
    const judge = judges.current();
    const problems = judge ? await this.meteredCalls.refusals(tenant, [judge]) : whyNoJudge(judges.record);
    if (problems.length > 0) throw new EtterprovError('cannot-try', {}, problems);
    return judges;
  }
}

/** The same answers each time, so that two wordings can be compared. Only open cases, or a rubric could be fitted to the holdout. */
async function sampleOf(
  transaction: Transaction,
  id: string,
  count: number,
): Promise<{ run: RunRow; sample: { testCase: Case; answer: SavedAnswer }[] }> {
  const run = await findRun(transaction, id);
  await refuseIfArchived(transaction, { service: run.service });
  const rows = await transaction.rows<Texts>(
    `SELECT ${caseText('picked')} AS "testCase", ${savedAnswer('picked')} AS answer FROM (
       SELECT number, invoked_in, position, repetition FROM (
         SELECT * FROM ${ATTEMPTS} WHERE run_id = $1 AND repetition = 1 AND outcome IN ('passed', 'failed', 'unscored')
         ORDER BY md5(position::text) OFFSET 0) AS attempts, ${caseAt('$2')}
       WHERE ${OPEN} AND NOT erased LIMIT $3
     ) AS picked ORDER BY position`,
    [run.id, run.versionId, count],
  );
  const sample = rows.flatMap(({ testCase, answer }) => (testCase && answer ? { testCase, answer } : []));
  if (sample.length === 0) throw new EtterprovError('cannot-try', {}, [{ code: 'rubrics.no-answers' }]);
  return { run, sample };
}

/** The conversation as far as it was answered, with the rubric as all that its last step expects. */
function withOnlyRubric(testCase: Case, answered: number): Case {
  const steps = testCase.steps
    .slice(0, answered)
    .map((step, index) => ({ ...step, expected: index === answered - 1 ? { rubrics: [NAME] } : {} }));
  return { ...testCase, type: undefined, steps };
}
