import { Injectable } from '@nestjs/common';
import type { Answer, AnswerForm, Case, Finding, ModelCall, NamedRubric, Score } from '#contracts';
import type { Language, Message } from '#i18n';
import {
  type AnsweredCase,
  isJudged,
  judgeQuestion,
  type Ledger,
  mergeLedgers,
  outputOf,
  REDACTED,
  withMajorityOnWhole,
} from '#rules';
import { Checker } from './checking/checker.ts';
import { Evaluators } from './evaluators.ts';
import { type HostRuling, noteHostJudge } from './host-judges.ts';
import type { JudgeSelection } from './judge-selection.ts';
import { findingIn, Judge, type JudgingLog } from './judge.ts';
import type { VerdictMemory } from './verdict-memory.ts';

export interface ScoringContext {
  tenant: string;
  form: AnswerForm;
  /** Those that the test set's cases expect. */
  classes?: string[];
  rubrics?: NamedRubric[];
  language: Language;
  judges: JudgeSelection;
  /** Without it, every question is put to the judge, and no verdict is kept. */
  memory?: VerdictMemory;
  signal: AbortSignal;
  /** Asked after the checks, which may have had to wait. At a cap, no judge is asked. */
  isAtCap?: () => boolean;
  /** Asked before the judge is paid for another step, with its calls so far. */
  mayGoOn(calls: ModelCall[]): Promise<boolean>;
  ticketFor(score: Score): string;
}

interface Scoring {
  scores: Score[];
  log: JudgingLog;
  /** Of the host's evaluators. The judge's calls are in the log. */
  hostUsage: Ledger;
  /** For each score that is left pending, how many seconds it may be waited for. */
  waits: number[];
}

@Injectable()
export class Scorer {
  constructor(
    private readonly checker: Checker,
    private readonly judge: Judge,
    private readonly evaluators: Evaluators,
  ) {}

  /** Only a host's evaluator leaves a score pending. The scores in `standing` are kept as they are. */
  async score(
    given: ScoringContext,
    testCase: Case,
    { answers, stepMs }: Pick<AnsweredCase, 'answers' | 'stepMs'>,
    standing: Score[] = [],
  ): Promise<Scoring> {
    const { form, classes, rubrics, language, judges, tenant, memory } = given;
    const checked = await this.checker.check(tenant, { testCase, answers, stepMs, form, classes }, given.signal);
    const context = given.isAtCap?.() ? { ...given, signal: AbortSignal.abort() } : given;
    const log: JudgingLog = { calls: [] };
    const usage: Ledger[] = [];
    const waits: number[] = [];
    const scores = checked.map((score) => {
      const kept = standing.find(({ evaluator, step }) => evaluator === score.evaluator && step === score.step);
      return kept ? { ...kept, deciding: score.deciding } : score;
    });
    const settle = (score: Score, finding: Finding, judge?: string): void => {
      const { evaluator, step, deciding } = score;
      scores[scores.indexOf(score)] = { evaluator, step, deciding, judge, ...finding };
    };

    for (const index of answers.keys()) {
      const pending = scores.filter(({ step, status }) => step === index + 1 && status === 'pending');
      const judged = pending.filter(isJudged);
      if (judged.length > 0) {
        const isHeldBack = log.calls.length > 0 && !(await context.mayGoOn(log.calls));
        const signal = isHeldBack ? AbortSignal.abort() : context.signal;
        const question = judgeQuestion(testCase, answers, index + 1, judged, language, { rubrics });
        const ruling = await this.judge.rule({ tenant, question, selection: judges, memory, log, signal });
        for (const score of judged) settle(score, findingIn(ruling, score.evaluator), ruling.judge);
      }
      for (const score of pending.filter((each) => !isJudged(each))) {
        const ruling = await this.askHost(context, testCase, answers, score);
        usage.push(ruling.usage);
        if (ruling.finding.status === 'pending') waits.push(this.evaluators.waitSeconds(score.evaluator));
        settle(score, ruling.finding, noteHostJudge(judges.record, ruling));
      }
    }
    return { scores: withMajorityOnWhole(scores), log, hostUsage: mergeLedgers(...usage), waits };
  }

  private async askHost(context: ScoringContext, testCase: Case, answers: Answer[], score: Score): Promise<HostRuling> {
    // An evaluator that looks for leaked secrets would wrongly pass an answer that we have redacted.
    const isRedacted = outputOf(answers[score.step - 1] ?? {}).includes(REDACTED);
    const reason: Message | undefined = isRedacted
      ? { code: 'judging.redacted' }
      : this.evaluators.objectionTo(score.evaluator, context.judges.record);
    if (reason) return { finding: { status: 'missing', reason }, usage: [] };
    const exchanges = testCase.steps.map(({ input, reply }, index) => ({ input, reply, answer: answers[index] ?? {} }));
    const exchange = exchanges[score.step - 1] ?? { answer: {} };
    return this.evaluators.evaluate(score.evaluator, {
      ...exchange,
      tenant: context.tenant,
      output: outputOf(exchange.answer),
      history: exchanges.slice(0, score.step - 1),
      language: testCase.language,
      parameters: testCase.steps[score.step - 1]?.expected.checks?.[score.evaluator],
      ticket: context.ticketFor(score),
      signal: context.signal,
    });
  }
}
