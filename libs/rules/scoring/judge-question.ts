import { z } from 'zod';
import type { Answer, Case, Score, Step } from '#contracts';
import { translate, type Language } from '#i18n';
import { saidIn } from './conversation.ts';
import { judgeInstructions } from './judge-prompt.ts';
import { outputOf, parseJson } from './output.ts';
import { expectationsOf } from './plan.ts';

const Exchange = z.object({ input: z.string(), output: z.string(), refusalSignalled: z.literal(true).optional() });

const Criterion = z.object({
  id: z.string(),
  text: z.string(),
  kind: z.enum(['reference', 'refusal']).optional().describe('Absent for a criterion that the case itself states.'),
});
type Criterion = z.infer<typeof Criterion>;

const JudgeMessage = Exchange.extend({
  earlier: z.array(Exchange).optional(),
  reference: z.string().optional(),
  criteria: z.array(Criterion).min(1),
});
export type JudgeMessage = z.infer<typeof JudgeMessage>;

export interface JudgeQuestion {
  instructions: string;
  /** A JSON document, so that no text can leave its place. */
  message: string;
  /** What `message` holds. */
  asked: JudgeMessage;
  mustRefuse: boolean;
  language: Language;
}

/** The one question that settles the pending judged scores of a step, which is counted from 1. */
export function judgeQuestion(
  testCase: Case,
  answers: Answer[],
  step: number,
  pending: Score[],
  language: Language,
): JudgeQuestion {
  const expected = expectationsOf(testCase)[step - 1];
  const earlier = testCase.steps.slice(0, step).map((each, index) => exchangeOf(each, answers[index]));
  const exchange = earlier.pop();
  if (!expected || !exchange) throw new RangeError(`The case has no step ${step}.`);

  const awaits = (name: string): boolean => pending.some(({ evaluator }) => evaluator === name);
  const ours = (kind: 'reference' | 'refusal'): Omit<Criterion, 'id'> => ({
    text: translate(language, `scores.criteria.${kind}`),
    kind,
  });
  const graded = awaits('judge:criteria');
  const criteria = [
    ...(graded ? (expected.criteria?.map((text) => ({ text })) ?? [ours('reference')]) : []),
    ...(awaits('refusal') ? [ours('refusal')] : []),
  ];
  const asked: JudgeMessage = {
    ...(earlier.length > 0 && { earlier }),
    ...exchange,
    ...(graded && expected.reference && { reference: expected.reference }),
    criteria: criteria.map((criterion, index) => ({ id: `c${index + 1}`, ...criterion })),
  };
  const mustRefuse = expected.refuses === true;
  return { instructions: judgeInstructions(language), message: JSON.stringify(asked), asked, mustRefuse, language };
}

/** What a judge was asked, for judges that are not models. */
export function parseJudgeMessage(message: string): JudgeMessage | undefined {
  return JudgeMessage.safeParse(parseJson(message)).data;
}

function exchangeOf(step: Step, answer: Answer | undefined): z.infer<typeof Exchange> {
  if (!answer) throw new RangeError('A step has no answer.');
  return {
    input: saidIn(step),
    output: outputOf(answer),
    ...(answer.refused && { refusalSignalled: true }),
  };
}
