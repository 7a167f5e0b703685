import type { Answer, AnswerForm, Case, Finding, Score } from '#contracts';
import type { Message } from '#i18n';
import { scoreContract } from './checks/structure.ts';
import { isPause } from './evaluators.ts';
import { measured, notPassed, Uncheckable } from './findings.ts';
import { outputOf } from './output.ts';
import { canSend } from './pauses.ts';
import { type Circumstances, type PlannedCheck, planOf } from './plan.ts';
import { isBlank } from './text.ts';

const EMPTY: Message = { code: 'scores.reasons.empty' };
const NOT_SENT: Message = { code: 'scores.reasons.not-sent' };

export interface AnsweredCase extends Circumstances {
  testCase: Case;
  form: AnswerForm;
}

export type DueCheck = Pick<Score, 'evaluator' | 'step' | 'deciding'> & { find: () => Finding };

/**
 * One score for each check of each step. Those that the judge or a host's evaluator must give are pending. There are
 * fewer answers than steps where the next step could not be sent.
 */
export function scoreAnswers(
  testCase: Case,
  answers: Answer[],
  form: AnswerForm,
  known?: Omit<Circumstances, 'answers'>,
): Score[] {
  return dueChecks({ testCase, answers, form, ...known }).map(({ find, ...check }) => ({ ...check, ...find() }));
}

export function dueChecks(answered: AnsweredCase): DueCheck[] {
  const { testCase, answers, form } = answered;
  const unsent = testCase.steps[answers.length];
  if (unsent && canSend(unsent, answers.at(-1))) {
    throw new RangeError(`There is no answer to step ${answers.length + 1}.`);
  }
  return planOf(testCase, answered).flatMap((checks, index) => {
    const answer = answers[index];
    return [contractOf(form, checks.some(isPause)), ...checks].map((check) => {
      const { evaluator, deciding } = check;
      const find = (): Finding => (answer ? findingOf(check, answer) : zero(check, NOT_SENT));
      return { evaluator, step: index + 1, deciding, find };
    });
  });
}

function contractOf(form: AnswerForm, mayPause: boolean): PlannedCheck {
  const score = (answer: Answer): Finding => scoreContract(answer, form, mayPause);
  return { evaluator: 'contract', hasBar: true, deciding: true, score };
}

function zero({ hasBar }: PlannedCheck, reason: Message): Finding {
  return hasBar ? notPassed(reason) : { ...measured(0), reason };
}

function findingOf(check: PlannedCheck, answer: Answer): Finding {
  // An empty answer scores 0 on every check, or it would pass `excludes` and drop out of the other metrics.
  const silent = !answer.refused && !answer.pause && isBlank(outputOf(answer));
  if (silent && !check.scoresEmpty?.(answer)) return zero(check, EMPTY);
  try {
    return check.score(answer);
  } catch (error) {
    // One odd answer, such as JSON nested deeper than the stack, must not stop a run.
    return { status: 'failed', reason: error instanceof Uncheckable ? error.reason : { code: 'scores.reasons.broke' } };
  }
}
