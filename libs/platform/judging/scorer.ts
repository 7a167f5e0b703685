import { Injectable } from '@nestjs/common';
import type { Answer, AnswerForm, Case, Finding, Score } from '#contracts';
import type { Language } from '#i18n';
import { isJudged, judgeQuestion, outputOf, scoreAnswers } from '#rules';
import { Evaluators } from './evaluators.ts';
import type { JudgeSelection } from './judge-selection.ts';
import { Judge, type JudgingLog } from './judge.ts';

/** What is the same for every attempt of a run. */
export interface ScoringContext {
  tenant: string;
  form: AnswerForm;
  language: Language;
  judges: JudgeSelection;
  signal: AbortSignal;
}

@Injectable()
export class Scorer {
  constructor(
    private readonly judge: Judge,
    private readonly evaluators: Evaluators,
  ) {}

  /** Gives every planned score a final status. Those that were valid in `earlier` stand, and are not asked for again. */
  async score(
    context: ScoringContext,
    testCase: Case,
    answers: Answer[],
    earlier: Score[] = [],
  ): Promise<{ scores: Score[]; log: JudgingLog }> {
    const { tenant, form, language, judges, signal } = context;
    const log: JudgingLog = { calls: [], invalidReplies: [] };
    const scores = scoreAnswers(testCase, answers, form).map((score) => earlier.find(standsFor(score)) ?? score);
    const settle = (score: Score, finding: Finding | undefined, judge?: string): void => {
      const { evaluator, step, deciding } = score;
      scores[scores.indexOf(score)] = { evaluator, step, deciding, judge, ...(finding ?? { status: 'missing' }) };
    };

    for (const [index, { input, reply, expected }] of testCase.steps.entries()) {
      const pending = scores.filter(({ step, status }) => step === index + 1 && status === 'pending');
      const judged = pending.filter(isJudged);
      if (judged.length > 0) {
        const question = judgeQuestion(testCase, answers, index + 1, judged, language);
        const { judge, findings } = await this.judge.rule({
          tenant: context.tenant,
          question,
          selection: judges,
          log,
          signal,
        });
        for (const score of judged)
          settle(score, findings instanceof Map ? findings.get(score.evaluator) : findings, judge);
      }
      for (const score of pending.filter((each) => !isJudged(each))) {
        const answer = answers[index] ?? {};
        const parameters = expected.checks?.[score.evaluator];
        const subject = {
          tenant,
          input,
          reply,
          answer,
          output: outputOf(answer),
          language: testCase.language,
          parameters,
          signal,
        };
        settle(score, await this.evaluators.evaluate(score.evaluator, subject));
      }
    }
    return { scores, log };
  }
}

function standsFor({ evaluator, step }: Score): (earlier: Score) => boolean {
  return (earlier) =>
    earlier.evaluator === evaluator &&
    earlier.step === step &&
    (earlier.status === 'scored' || earlier.status === 'not-applicable');
}
