import type { AttemptView, Score, ScoreView } from '#contracts';
import { expectationsOf, groundsIn, outputOf, summariseUsage } from '#rules';
import { type Caller, may, reasonFor } from '../../access/index.ts';
import type { JudgingRecord } from '../../judging/index.ts';
import { hiddenId } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import { type AttemptTexts, hearingsIn, withGrounds } from '../stored-attempts.ts';
import type { AttemptRow } from './attempt-rows.ts';

export function attemptView(caller: Caller, run: RunRow, row: AttemptRow): AttemptView {
  const { result, testCase, texts } = row;
  const { answers = [], judges = [] } = result.usage ?? {};
  const expectations = testCase ? expectationsOf(testCase) : [];
  const steps = testCase?.steps.map((step, index) => ({
    ...step,
    expected: expectations[index] ?? {},
    answer: (row.answer ?? texts?.unfinished)?.answers[index],
  }));
  const last = steps?.at(-1);
  return {
    case: testCase ? row.id : hiddenId(row),
    repetition: row.repetition,
    split: row.split,
    outcome: row.outcome,
    hidden: !testCase && !row.erased,
    erased: row.erased ? 'case' : run.textsErasedAt || row.answerErased ? 'answer' : undefined,
    answeredIn: row.answeredIn ?? undefined,
    input: steps?.findLast(({ input }) => input)?.input,
    output: last?.answer && outputOf(last.answer),
    setup: testCase?.setup,
    context: testCase?.context,
    steps,
    scores: withGrounds(result, texts).map((score) => scoreView(caller, run.progress.judging, score)),
    error: texts?.error && reasonFor(caller, texts.error),
    invalidJudgeReplies: invalidRepliesIn(texts),
    servedModels: result.servedModels ?? [],
    timings: { answerMs: result.answerMs ?? 0, scoringMs: result.scoringMs ?? 0 },
    ...(may(caller, 'view-usage') && { usage: { answers: summariseUsage(answers), judges: summariseUsage(judges) } }),
  };
}

function invalidRepliesIn(texts: AttemptTexts | null): string[] | undefined {
  const isInvalid = ({ problem }: { problem?: { code: string } }): boolean => problem?.code === 'judging.invalid-try';
  if (!texts?.scores?.some(({ hearing }) => typeof hearing === 'object' && hearing.tries.some(isInvalid)))
    return undefined;
  return hearingsIn(texts).flatMap((hearing) => hearing?.tries.filter(isInvalid).map(({ reply = '' }) => reply) ?? []);
}

export function scoreView(caller: Caller, { identities }: Pick<JudgingRecord, 'identities'>, score: Score): ScoreView {
  const { evaluator, step, deciding, status, found, votes } = score;
  const { reason, criteria } = groundsIn(caller.language ?? 'en', score);
  const judge = identities.find(({ id }) => id === score.judge);
  return {
    evaluator,
    step,
    deciding,
    status,
    ...(score.status === 'scored' && { value: score.value, passed: score.passed }),
    judge: judge && { model: judge.model, servedModel: judge.servedModel, simulated: judge.simulated },
    reason: reason && reasonFor(caller, reason),
    found,
    criteria,
    votes,
  };
}
