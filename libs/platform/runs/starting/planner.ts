import { randomInt, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { EtterprovError, isFinal, meansNoAnswers, type NewDerivedRun, type NewEvaluation, rereads } from '#contracts';
import { Database, type Transaction } from '#database';
import type { Language, Message } from '#i18n';
import { judgeNamed, SCORING_VERSION, sum } from '#rules';
import { type Caller, demand, withPermissions } from '../../access/index.ts';
import { Evaluators, JudgeSelection } from '../../judging/index.ts';
import { ModelPolicy, Models } from '../../model-policy/index.ts';
import { refuseIfArchived, type ResolvedSpec, Specs } from '../../services/index.ts';
import { Configuration, VERSION } from '../../setup/index.ts';
import { Carrier } from '../carrying/carrier.ts';
import type { Series } from '../series/series.ts';
import { isOutdated, type RunPlan, type RunRow } from '../entities.ts';
import { Gatekeeper } from '../gatekeeper.ts';
import { findRun } from '../queries.ts';
import { modelsServed } from '../served-models.ts';
import { linkedTestSets } from '../test-set-links.ts';
import { totalUsage } from '../usage.ts';
import { Preflight } from './preflight.ts';
import { chosenCases, type Selection, casesOfRun } from './selections.ts';

type SetByDatabase =
  | 'ticketSecret'
  | 'scoresDue'
  | 'scoresAwaited'
  | 'seq'
  | 'state'
  | 'stop'
  | 'results'
  | 'createdAt'
  | 'startedAt'
  | 'endedAt'
  | 'textsErasedAt';
export type PlannedRun = Omit<RunRow, SetByDatabase | 'evaluationId' | 'evaluation'>;

export interface PlannedEvaluation {
  service: string;
  concurrency: number | null;
  runs: PlannedRun[];
  parent?: RunRow;
}

/** What an evaluation's runs have in common. */
interface Outline extends Pick<RunRow, 'service' | 'specHash' | 'repetitions' | 'environment' | 'branch'> {
  concurrency: number | null;
  plan: Omit<RunPlan, 'testSetVersion' | 'testSetCases' | 'etterprovVersion' | 'asksJudge' | 'hostJudgeModels'>;
  specProblems: Message[];
  parent?: RunRow;
  series?: Series;
}

/** Freezes what runs will do, or refuses them with every reason before anything is spent. */
@Injectable()
export class Planner {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly specs: Specs,
    private readonly models: Models,
    private readonly policy: ModelPolicy,
    private readonly evaluators: Evaluators,
    private readonly preflight: Preflight,
    private readonly gatekeeper: Gatekeeper,
    private readonly carrier: Carrier,
  ) {}

  async fresh(
    caller: Caller,
    service: string,
    request: z.output<typeof NewEvaluation>,
    series?: Series,
  ): Promise<PlannedEvaluation> {
    const { environments, language } = this.configuration.settings;
    const spec = await this.specs.find(caller.tenant, service, request.specHash);
    const {
      models = [],
      buildingBlocks = [],
      form = { type: 'text' },
      replaySafe = false,
      revisions,
    } = spec.service ?? {};
    const { avoidAsJudge, testSetVersion } = series ?? {};
    const avoided = avoidedBy({ declaredModels: models, avoidAsJudge });
    const judge = typeof request.judge === 'boolean' ? request.judge : judgeNamed(request.judge);
    if (typeof judge === 'string' && !series?.keepsJudge) this.demandIfUnusual(caller, judge, avoided);
    const { environment = environments[0] } = request;
    const outline: Outline = {
      service,
      specHash: spec.hash,
      repetitions: request.repetitions,
      environment,
      branch: request.branch ?? null,
      concurrency: request.concurrency ?? null,
      specProblems: problemsIn(spec, environment),
      series,
      plan: {
        language: request.language ?? caller.language ?? language,
        judge,
        declaredModels: models,
        avoidAsJudge,
        buildingBlocks,
        form,
        replaySafe,
        dataVersion: revisions?.data,
      },
    };

    return this.database.inTenant(caller.tenant, async (transaction) => {
      const choices = request.testSets ?? (await linkedTestSets(transaction, service)).map((testSet) => ({ testSet }));
      const selections: Selection[] = [];
      for (const choice of choices)
        selections.push(
          await chosenCases(transaction, chooserOf(caller, series), choice, testSetVersion, request.branch),
        );
      await refuseIfArchived(transaction, { service }, ...selections.map(({ testSet }) => ({ testSet })));
      outline.plan.servedBefore = await modelsServed(transaction, service, environment);
      const planned = this.plan(caller, outline, selections);
      if (request.onlyChanged) await this.carry(transaction, planned, request.language);
      const fresh = planned.runs.filter(({ positions, plan }) => !positions && !plan.carried);
      for (const run of request.stopEarly ? fresh : []) {
        run.stopRules = await this.gatekeeper.stopRules(transaction, run);
        if (run.stopRules.length > 0) run.plan.seed = randomInt(2 ** 31);
      }
      for (const run of fresh.filter(({ plan }) => plan.asksJudge))
        run.plan.asksAnew = series?.asksAnew || (await this.gatekeeper.wouldConfirm(transaction, run));
      return planned;
    });
  }

  async derived(caller: Caller, from: string, request: NewDerivedRun, series?: Series): Promise<PlannedEvaluation> {
    const { parent, selection } = await this.database.inTenant(caller.tenant, async (transaction) => {
      const parent = await findRun(transaction, from);
      await refuseIfArchived(transaction, { service: parent.service }, { testSet: parent.testSet });
      return { parent, selection: await casesOfRun(transaction, chooserOf(caller, series), parent, request.cases) };
    });
    const { service, specHash, repetitions, environment, branch, state } = parent;
    const plan = { ...parent.plan, avoidAsJudge: series?.avoidAsJudge ?? parent.plan.avoidAsJudge };
    const { mode, concurrency = parent.evaluation.concurrency } = request;
    const judgesAgain = mode === 'judge-again';
    if (!isFinal(state)) throw new EtterprovError('run-not-final');
    if (rereads(request) && state !== 'completed') throw new EtterprovError('run-not-completed');
    const outdated = isOutdated(parent);
    if (mode === 'score-again' && !outdated) throw new EtterprovError('nothing-to-derive');
    // Nobody knows which of its answers the other revision gave, also once the hash is back.
    if (parent.stop?.reason === 'spec-changed')
      throw new EtterprovError('cannot-run', { service }, [{ code: 'runs.refusal.spec-changed' }]);

    // Judging only the easy ones of the labelled answers would flatter the judge's calibration.
    if (request.cases) demand(caller, 'manage-gates');
    if (request.judge) this.demandIfUnusual(caller, judgeNamed(request.judge), avoidedBy(plan));
    const judge = request.judge ? judgeNamed(request.judge) : judgesAgain || plan.judge;
    const specProblems = rereads(request)
      ? []
      : problemsIn(await this.specs.find(caller.tenant, service, specHash), environment);
    const afterTrouble = meansNoAnswers(parent.stop?.reason);
    const derivation = { mode, inheritedUsage: totalUsage(parent), outdated, afterTrouble };
    // What a stopped judging anew left undone must not get the verdicts that it was to replace.
    const asksAnew = !rereads(request) && (plan.asksAnew || plan.derivation?.mode === 'judge-again');
    const derivedPlan = { ...plan, judge, seed: undefined, derivation, asksAnew };
    return this.plan(
      caller,
      {
        service,
        specHash,
        repetitions,
        environment,
        branch,
        concurrency,
        specProblems,
        parent,
        series,
        plan: derivedPlan,
      },
      [selection],
    );
  }

  /** A fresh run like one that has passed, for the same evaluation. */
  async confirming(transaction: Transaction, passed: RunRow): Promise<PlannedRun[]> {
    const { service, specHash, repetitions, environment, branch, evaluation, seriesId } = passed;
    const caller = withPermissions({ tenant: transaction.tenant, actor: evaluation.startedBy });
    const servedBefore = await modelsServed(transaction, service, environment);
    const plan = { ...passed.plan, servedBefore, seed: undefined, derivation: undefined, asksAnew: true };
    const { runs } = this.plan(
      caller,
      {
        service,
        specHash,
        repetitions,
        environment,
        branch,
        concurrency: evaluation.concurrency,
        specProblems: [],
        plan,
      },
      [await casesOfRun(transaction, caller, passed)],
    );
    return runs.map((run) => ({
      ...run,
      seriesId,
      confirms: passed.id,
      plan: { ...run.plan, series: plan.series },
    }));
  }

  private async carry(
    transaction: Transaction,
    { service, runs }: PlannedEvaluation,
    language?: Language,
  ): Promise<void> {
    for (const run of runs) await this.carrier.replan(transaction, run, language);
    // The earlier runs may have had more repetitions than were asked for.
    const problems = this.preflight.withLimits({ attempts: sum(runs.map(({ progress }) => progress.counts.total)) });
    if (problems.length > 0) throw new EtterprovError('cannot-run', { service }, problems);
  }

  /** A lenient judge loosens a gate as surely as a lower bar does. */
  private demandIfUnusual(caller: Caller, judge: string, declared: string[]): void {
    const usual = JudgeSelection.begin(this.models, this.policy.judges(caller.tenant), declared).current();
    if (judge !== usual) demand(caller, 'manage-gates');
  }

  private plan(
    { tenant }: Caller,
    { concurrency, specProblems, parent, series, plan, ...shared }: Outline,
    selections: Selection[],
  ): PlannedEvaluation {
    const { service, repetitions, environment } = shared;
    const { applicationVersion } = this.configuration.settings;
    const judges = this.policy.judges(tenant);
    const { judge } = plan;
    const candidates = judge === false ? undefined : judge === true ? judges : [judge];
    const judging = JudgeSelection.begin(this.models, candidates, avoidedBy(plan), parent?.progress.judging);
    const totalOf = (selection: Selection): number => (selection.positions?.length ?? selection.cases) * repetitions;
    const amounts = {
      repetitions,
      concurrency: concurrency ?? 1,
      attempts: sum(selections.map(totalOf)),
    };

    const problems = [
      ...specProblems,
      ...this.preflight.problemsWith({ tenant, selections, judge, judges, judging, environment, amounts }),
    ];
    if (problems.length > 0) throw new EtterprovError('cannot-run', { service }, problems);

    const runs = selections.map((selection): PlannedRun => {
      const id = randomUUID();
      return {
        ...shared,
        id,
        seriesId: series?.id ?? null,
        derivedFrom: parent?.id ?? null,
        confirms: null,
        originId: parent?.originId ?? id,
        carriedOrigin: parent?.carriedOrigin ?? null,
        testSet: selection.testSet,
        versionId: selection.versionId,
        positions: selection.positions,
        plan: {
          ...plan,
          series: series && {
            kind: series.kind,
            step: series.step,
            skipsConfirming: series.skipsConfirming,
          },
          carried: undefined,
          notCarried: undefined,
          asksJudge: judge !== false && selection.needs.judge,
          ...selection.needs.ofVersion,
          hostJudgeModels: judge ? selection.needs.evaluators.flatMap((name) => this.evaluators.modelsOf(name)) : [],
          testSetVersion: selection.version,
          testSetCases: selection.cases,
          failedGone: selection.failedGone,
          etterprovVersion: VERSION,
          scoringVersion: SCORING_VERSION,
          applicationVersion,
        },
        progress: {
          counts: { total: totalOf(selection), passed: 0, failed: 0, unscored: 0, errored: 0, cancelled: 0 },
          usage: { answers: [], judges: [] },
          answerMs: 0,
          scoringMs: 0,
          judging: judging.record,
        },
      };
    });
    return { service, concurrency, runs, parent };
  }
}

/** A series takes the ids of its cases from the database, so none is a guess at the holdout. */
function chooserOf(caller: Caller, series?: Series): Caller {
  return series ? withPermissions(caller, 'view-holdout') : caller;
}

function avoidedBy({ declaredModels, avoidAsJudge = [] }: Pick<RunPlan, 'declaredModels' | 'avoidAsJudge'>): string[] {
  return [...new Set([...declaredModels, ...avoidAsJudge])];
}

/** Why a spec cannot run in an environment. */
function problemsIn({ problems, service }: ResolvedSpec, environment: string): Message[] {
  const environments = service?.environments;
  if (!environments || environments.includes(environment)) return problems;
  const params = { environment, environments: environments.join(', ') };
  return [...problems, { code: 'remote.not-in-environment', params }];
}
