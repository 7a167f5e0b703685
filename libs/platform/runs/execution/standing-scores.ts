import type { Answer, Case, NamedRubric, Score } from '#contracts';
import { failureIn, isAskedFor, isProhibition, judgeQuestion, outputOf, rubricIn } from '#rules';
import { digestOf } from '../../judging/index.ts';
import type { RunPlan } from '../entities.ts';
import type { SavedAnswer } from '../stored-attempts.ts';
import type { Check } from './transcript.ts';

interface Attempt {
  testCase: Case;
  saved: SavedAnswer;
  /** As the run reads them. */
  answers: Answer[];
  /** Those of the run that this one is derived from. */
  earlier: Score[];
  rubrics?: NamedRubric[];
}

/** The scores that an attempt takes as they are. Every other is worked out, or asked for. */
export async function standingScores(plan: RunPlan, attempt: Attempt, check: Check): Promise<Score[]> {
  const { mode, outdated } = plan.derivation ?? {};
  const inherited = attempt.earlier
    // To ask again where there was no verdict is to continue the run, which can be done only once.
    .filter((score) => isValid(score) || isUnsure(score) || mode === 'score-again')
    .filter(({ judge }) => !(judge && mode === 'judge-again'))
    .filter((score) => !outdated || (answersSameQuestion(plan, attempt, score) && hasSameBar(attempt, score)));
  // Also a check that gave no score, since it could pass on the redacted answer.
  const beforeRedaction = attempt.saved.scores?.filter(({ status }) => status !== 'pending') ?? [];
  if (attempt.saved.scoringVersion || !plan.scoringVersion) return [...inherited, ...beforeRedaction];
  // What failed on a credential would pass now that it is gone.
  return [...inherited, ...beforeRedaction.filter(hasFailed), ...(await doubtedProhibitions(attempt, check))];
}

/** Only what took a call is worth keeping: the verdict of a judge, or of a host's evaluator. */
function answersSameQuestion(
  { language }: RunPlan,
  { testCase, saved, answers, rubrics }: Attempt,
  score: Score,
): boolean {
  const { step, hearing } = score;
  if (hearing) {
    const pending = hearing.evaluators.map((each) => ({ evaluator: each }));
    return digestOf(judgeQuestion(testCase, answers, step, pending, language, { rubrics })) === hearing.digest;
  }
  if (!isAskedFor(score)) return false;
  return answers.slice(0, step).every((answer, index) => outputOf(answer) === outputOf(saved.answers[index] ?? {}));
}

/** The judge is not told which level passes, so the question does not show a change of it. The verdict names that level. */
function hasSameBar({ rubrics }: Attempt, { evaluator, criteria }: Score): boolean {
  const { levels, min = 0 } = rubrics?.find(({ rubric }) => rubric === rubricIn(evaluator)) ?? {};
  return !levels || criteria?.[0]?.criterion === levels[min - 1];
}

/**
 * The first rules took reasoning out of a model's text without keeping the text. What is forbidden in such reasoning
 * may or may not have been shown, so it neither passes nor fails.
 */
async function doubtedProhibitions({ testCase, answers }: Attempt, check: Check): Promise<Score[]> {
  if (!answers.some(({ reasoning }) => reasoning)) return [];
  const certain = await check(testCase, answers);
  const shown = answers.map((answer) => ({ ...answer, rawText: answer.reasoning }));
  return (await check(testCase, shown))
    .filter(
      (score, index) => isProhibition(score) && (hasFailed(score) || !isValid(score)) && !hasFailed(certain[index]),
    )
    .map((score) => {
      if (!isValid(score)) return score;
      const { evaluator, step, deciding } = score;
      return { evaluator, step, deciding, status: 'missing', reason: { code: 'scores.reasons.in-reasoning' } };
    });
}

function isValid({ status }: Score): boolean {
  return status === 'scored' || status === 'not-applicable';
}

/** The judge has answered. To ask until it gives a verdict would be to pick among its replies. */
function isUnsure(score: Score): boolean {
  return failureIn(score)?.cause === 'unsure';
}

function hasFailed(score: Score | undefined): boolean {
  return score?.status === 'scored' && score.passed === false;
}
