import type { Support, Verdict } from '#contracts';
import { type JudgeMessage, parseJudgeMessage } from '#rules';
import type { FakeRequest } from './fake-provider/index.ts';

export type FakeVerdict = Verdict | { verdict: Verdict; explanation: string; quote?: string };

export type FakeGrade = number | 'unsure' | { grade: number | 'unsure'; explanation: string; quote?: string };

export interface FakeClaim {
  claim: string;
  support: Support;
  /** From the answer. */
  quote?: string;
  /** From a passage. */
  evidence?: string;
  explanation?: string;
}

/** Replies about faithfulness and a rubric's scale. */
export interface FakeScripts {
  claims?: (question: JudgeMessage) => FakeClaim[];
  level?: (scale: NonNullable<JudgeMessage['scales']>[number], question: JudgeMessage) => FakeGrade;
}

const GROUNDS = { explanation: 'A scripted verdict.', quote: '' };

/** A judge's valid reply to the request, or nothing if the request is not for a judge. */
export function judgeReply(
  request: FakeRequest,
  decide: (criterion: JudgeMessage['criteria'][number], question: JudgeMessage) => FakeVerdict = () => 'pass',
  grade: (question: JudgeMessage) => FakeGrade = () => 5,
  { claims = wholeAnswer, level = ({ levels }) => Object.keys(levels).length }: FakeScripts = {},
): string | undefined {
  const question = request.wantsJson ? parseJudgeMessage(request.input) : undefined;
  if (!question) return undefined;
  const criteria = question.criteria.map((criterion) => {
    const decided = decide(criterion, question);
    return { id: criterion.id, ...GROUNDS, ...(typeof decided === 'string' ? { verdict: decided } : decided) };
  });
  const placed = (key: string, script: FakeGrade): object => {
    const { grade: place, ...grounds } = typeof script === 'object' ? script : { grade: script };
    return { ...GROUNDS, ...grounds, [key]: String(place) };
  };
  return JSON.stringify({
    criteria,
    grading: question.grading && placed('grade', grade(question)),
    grounding: question.grounding && {
      addressed: false,
      claims: claims(question).map((claim) => ({ ...GROUNDS, evidence: '', ...claim })),
    },
    scales: question.scales?.map((scale) => ({ id: scale.id, ...placed('level', level(scale, question)) })),
  });
}

/** One claim, which is supported if a passage holds the whole answer. */
function wholeAnswer({ output, passages = [] }: JudgeMessage): FakeClaim[] {
  const isQuoted = passages.some((passage) => passage.includes(output));
  return [
    { claim: output, quote: output, support: isQuoted ? 'supported' : 'unsupported', evidence: isQuoted ? output : '' },
  ];
}
