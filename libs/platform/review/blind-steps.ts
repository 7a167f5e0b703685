import type { Answer, AnswerForm, Case, ReviewTurn } from '#contracts';
import { dueChecks, expectationsOf, isJudged, judgedPartOf, rubricIn } from '#rules';

type Steps = NonNullable<ReviewTurn['answer']>['steps'];

/** The conversation, with what a judge is asked about each step. It is made from the texts alone, never from scores. */
export function blindSteps(testCase: Case, answers: Answer[], form: AnswerForm, rubric?: string): Steps {
  const pending = dueChecks({ testCase, answers, form }).filter(
    (check) => isJudged(check) && rubricIn(check.evaluator) === rubric && check.find().status === 'pending',
  );
  const expectations = expectationsOf(testCase);
  return testCase.steps.slice(0, answers.length).map(({ input, reply, newSession }, index) => {
    const asked = pending.filter(({ step }) => step === index + 1).map(({ evaluator }) => evaluator);
    const { reasoning: _, rawText: __, ...answer } = answers[index] ?? {};
    const expected =
      rubric && asked.length > 0 ? { rubrics: [rubric] } : judgedPartOf(expectations[index] ?? {}, asked);
    return { input, reply, newSession, answer, expected };
  });
}
