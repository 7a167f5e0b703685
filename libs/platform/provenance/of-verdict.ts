import type { ExchangeView, JudgeExchange, JudgeTry, NamedRubric, Score, VerdictsView } from '#contracts';
import { groundsIn, judgeQuestion, type JudgeQuestion, readJudgeReply, SCORING_VERSION } from '#rules';
import { type Caller, reasonFor } from '../access/index.ts';
import { digestOf } from '../judging/index.ts';
import { type AttemptRow, type RunRow, withTexts } from '../runs/index.ts';
import { identityView } from './of-run.ts';

export function verdictsView(caller: Caller, run: RunRow, row: AttemptRow, rubrics: NamedRubric[]): VerdictsView {
  if (!row.shown) return { texts: 'hidden', hearings: [] };
  if (!row.testCase || (row.result.scores && !row.texts)) return { texts: 'erased', hearings: [] };
  const scores = withTexts(row.result, row.texts);
  const heard = new Map(scores.flatMap((score) => (score.hearing ? [[score.hearing, score] as const] : [])));
  return {
    texts: 'shown',
    hearings: [...heard].map(([hearing, score]) => exchangeView(caller, run, row, rubrics, hearing, score)),
  };
}

function exchangeView(
  caller: Caller,
  run: RunRow,
  row: AttemptRow,
  rubrics: NamedRubric[],
  hearing: JudgeExchange,
  score: Score,
): ExchangeView {
  const { evaluators, digest, tries } = hearing;
  const judge = run.progress.judging.identities.find(({ id }) => id === score.judge);
  const pending = evaluators.map((evaluator) => ({ evaluator }));
  const { testCase, answer } = row;
  // What was sent is not stored. It is built again, and shown if it has the stored digest.
  const question = [SCORING_VERSION, 1]
    .flatMap((scoringVersion) =>
      testCase && answer
        ? judgeQuestion(testCase, answer.answers, score.step, pending, run.plan.language, { rubrics, scoringVersion })
        : [],
    )
    .find((rebuilt) => digestOf(rebuilt) === digest);
  return {
    step: score.step,
    evaluators,
    judge: judge ? identityView(judge) : null,
    digest,
    sent: question ? { instructions: question.instructions, schema: question.schema, message: question.message } : null,
    tries: tries.map((each) => tryView(caller, each, question)),
  };
}

function tryView(caller: Caller, tried: JudgeTry, question?: JudgeQuestion): ExchangeView['tries'][number] {
  const { model, servedModel = null, reply = null, reasoning, problem, reusedFrom } = tried;
  const findings = question && reply && !problem ? readJudgeReply(question, reply) : undefined;
  return {
    model,
    servedModel,
    reply,
    reasoning,
    reusedFrom,
    problem: problem ? reasonFor(caller, problem) : null,
    criteria: [...(findings?.values() ?? [])].flatMap(
      (each) => groundsIn(caller.language ?? 'en', each).criteria ?? [],
    ),
  };
}
