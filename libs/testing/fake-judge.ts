import type { Verdict } from '#contracts';
import { type JudgeMessage, parseJudgeMessage } from '#rules';
import type { FakeRequest } from './fake-provider/index.ts';

export type FakeVerdict = Verdict | { verdict: Verdict; explanation: string; quote?: string };

export type FakeGrade = number | 'unsure' | { grade: number | 'unsure'; explanation: string; quote?: string };

const GROUNDS = { explanation: 'A scripted verdict.', quote: '' };

/** A judge's valid reply to the request, or nothing if the request is not for a judge. */
export function judgeReply(
  request: FakeRequest,
  decide: (criterion: JudgeMessage['criteria'][number], question: JudgeMessage) => FakeVerdict = () => 'pass',
  grade: (question: JudgeMessage) => FakeGrade = () => 5,
): string | undefined {
  const question = request.wantsJson ? parseJudgeMessage(request.input) : undefined;
  if (!question) return undefined;
  const criteria = question.criteria.map((criterion) => {
    const decided = decide(criterion, question);
    return { id: criterion.id, ...GROUNDS, ...(typeof decided === 'string' ? { verdict: decided } : decided) };
  });
  if (!question.grading) return JSON.stringify({ criteria });
  const graded = grade(question);
  const given = typeof graded === 'object' ? graded : { grade: graded };
  return JSON.stringify({ criteria, grading: { ...GROUNDS, ...given, grade: String(given.grade) } });
}
