import { Injectable } from '@nestjs/common';
import type { ModelCall, NamedRubric, Score } from '#contracts';
import { Database } from '#database';
import { type Control, controlMetrics, isJudged, type Ledger, membersOf, mergeLedgers, unrelatedAnswers } from '#rules';
import { Evaluators, type JudgeIdentity, JudgeSelection, Scorer, TIMES_TO_ASK } from '../judging/index.ts';
import { MeteredCalls, Models } from '../model-policy/index.ts';
import { type ControlCase, type ControlCases, isOfReference } from './control-cases.ts';

export const MOST_CONTROL_CALLS = 10;

/** For a run without a judge, whose controls may still be scored by a host's evaluators. */
const NO_JUDGE = { id: '', model: undefined };

export type ControlJudge = Pick<JudgeIdentity, 'id' | 'model'> | typeof NO_JUDGE;

/** The run's judges that need controls: the models and panels that answered. */
export function controlJudges(identities: JudgeIdentity[]): ControlJudge[] {
  const answering = identities.filter(({ host, servedModel, members }) => !host && (servedModel !== null || members));
  return answering.length > 0 ? [...new Map(answering.map((each) => [each.id, each])).values()] : [NO_JUDGE];
}

interface ControlTask {
  tenant: string;
  judges: JudgeSelection;
  rubrics: NamedRubric[];
  signal: AbortSignal;
  calls: number;
  usage: Ledger[];
}

/** Has a judge score the unrelated answer, once for each version of a test set. */
@Injectable()
export class ControlJudging {
  private readonly underWay = new Map<string, Promise<Ledger>>();

  constructor(
    private readonly database: Database,
    private readonly models: Models,
    private readonly meteredCalls: MeteredCalls,
    private readonly evaluators: Evaluators,
    private readonly scorer: Scorer,
  ) {}

  /**
   * Returns what it cost. Runs that end together wait for one another, so that only the first pays. A run that
   * carries answers from an `earlier` version also carries the controls of its unchanged cases.
   */
  judge(
    tenant: string,
    cases: ControlCases,
    judge: ControlJudge,
    signal: AbortSignal,
    earlier?: string,
  ): Promise<Ledger> {
    const key = `${cases.versionId} ${judge.id}`;
    const work = Promise.allSettled([this.underWay.get(key)])
      .then(() => this.judgeIfMissing(tenant, cases, judge, signal, earlier))
      .finally(() => this.underWay.get(key) === work && this.underWay.delete(key));
    this.underWay.set(key, work);
    return work;
  }

  private async judgeIfMissing(
    tenant: string,
    cases: ControlCases,
    { id, model }: ControlJudge,
    signal: AbortSignal,
    earlier?: string,
  ): Promise<Ledger> {
    if (await this.database.inTenant(tenant, (transaction) => cases.judgedBy(transaction, id))) return [];
    const members = model ? membersOf(model) : [];
    if ((await this.meteredCalls.refusals(tenant, members)).length > 0) return [];

    const judges = JudgeSelection.begin(this.models, model ? [model] : [], []);
    const wanted = cases.toJudge().slice(0, MOST_CONTROL_CALLS);
    const carried = earlier ? await this.database.inTenant(tenant, (each) => cases.carriedFrom(each, earlier, id)) : [];
    const judged = carried.filter(({ position }) => wanted.some((each) => each.position === position));
    const left = wanted.filter(({ position }) => !judged.some((each) => each.position === position));
    const calls = judged.length * members.length;
    const task: ControlTask = { tenant, judges, rubrics: cases.rubrics, signal, calls, usage: [] };
    // A reply that is not valid is asked for again, so each round leaves room for that.
    const room = (): number => Math.floor((MOST_CONTROL_CALLS - task.calls) / (TIMES_TO_ASK * (members.length || 1)));
    const first = Math.max(room(), judged.length > 0 ? 0 : 1);
    for (let round = left.splice(0, first); round.length > 0; round = left.splice(0, Math.max(0, room()))) {
      const results = await Promise.all(round.map((each) => this.score(task, each)));
      judged.push(...results.filter((result) => result !== undefined));
      if (judged.length === 0 || signal.aborted) break;
    }
    if (!signal.aborted) await this.database.inTenant(tenant, (transaction) => cases.save(transaction, id, judged));
    return mergeLedgers(...task.usage);
  }

  /** Undefined if the judge failed. A score that is unsure, or would come later, counts as not passed. */
  private async score(
    task: ControlTask,
    { position, testCase, scores: checked }: ControlCase,
  ): Promise<Control | undefined> {
    const { tenant, judges, rubrics, signal } = task;
    const notAsked = checked
      .filter(({ evaluator }) => this.evaluators.deliversLater(evaluator))
      .map((score): Score => ({ ...score, status: 'scored', value: 0, passed: false }));
    const mayGoOn = async ({ length }: ModelCall[]): Promise<boolean> => length < TIMES_TO_ASK;
    const { scores, log, hostUsage } = await this.scorer.score(
      { tenant, judges, rubrics, signal, form: { type: 'text' }, language: 'en', mayGoOn, ticketFor: () => '' },
      testCase,
      unrelatedAnswers(testCase),
      notAsked,
    );
    task.calls += log.calls.length;
    task.usage.push(this.models.meter(log.calls), hostUsage);

    const first = scores.find((score) => isJudged(score) && score.judge);
    if (first?.status === 'failed') return undefined;
    const ofReference = scores.filter((score) => isOfReference(testCase, score));
    return {
      position,
      metrics: controlMetrics(scores),
      passesReference: ofReference.some((score) => score.status === 'scored' && score.passed),
    };
  }
}
