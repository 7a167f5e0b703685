import { z } from 'zod';
import {
  type Answer,
  type Case,
  type Expected,
  type JsonObject,
  type NamedRubric,
  Pause,
  Reply,
  type Score,
  type Step,
  ToolEvent,
} from '#contracts';
import type { Language } from '#i18n';
import { JUDGED_CHECKS, type JudgedCheck } from './checks/index.ts';
import { rubricCheck, rubricPart } from './checks/rubric.ts';
import { saidIn } from './conversation.ts';
import { Criterion } from './judge-grounds.ts';
import { type Prompt, promptOf } from './judge-prompt.ts';
import { outputOf, jsonOrUndefined } from './output.ts';
import { type Passage, passagesOf } from './passages.ts';
import { expectationsOf } from './plan.ts';
import { SCORING_VERSION } from './version.ts';

const Exchange = z.object({
  newSession: z.literal(true).optional(),
  input: z.string().optional(),
  reply: Reply.optional(),
  tools: z.array(ToolEvent).optional(),
  output: z.string(),
  pause: Pause.optional(),
  refusalSignalled: z.literal(true).optional(),
});
type Exchange = z.infer<typeof Exchange>;

/** A check may add keys of its own. */
const JudgeMessage = Exchange.extend({
  earlier: z.array(Exchange).optional(),
  context: z.array(z.string()).optional(),
  passages: z.array(z.string()).optional(),
  reference: z.string().optional(),
  scales: z.array(z.object({ id: z.string(), levels: z.record(z.string(), z.string()) })).optional(),
  criteria: z.array(Criterion.extend({ id: z.string() })),
}).loose();
export type JudgeMessage = z.infer<typeof JudgeMessage>;

export interface JudgeQuestion extends Prompt {
  /** A JSON document, so that a text in it cannot pose as another part of the prompt. */
  message: string;
  asked: JudgeMessage;
  /** The checks whose scores the reply settles. */
  evaluators: string[];
  /** Each check that is asked, with the criteria that belong to it. */
  parts: (JudgedCheck & { criteria: JudgeMessage['criteria'] })[];
  expected: Expected;
  passages?: Passage[];
  language: Language;
}

/** What a question depends on beside its case and answers. */
export interface Phrasing {
  /** At least those that the case names. */
  rubrics?: NamedRubric[];
  scoringVersion?: number;
}

/** The one question that settles the pending judged scores of a step, which is counted from 1. */
export function judgeQuestion(
  testCase: Case,
  answers: Answer[],
  step: number,
  pending: Pick<Score, 'evaluator'>[],
  language: Language,
  { rubrics = [], scoringVersion = SCORING_VERSION }: Phrasing = {},
): JudgeQuestion {
  const expected = expectationsOf(testCase)[step - 1];
  const earlier = testCase.steps.slice(0, step).map((each, index) => exchangeOf(each, answers[index]));
  const agent = earlier.some(({ newSession, reply, tools, pause }) => newSession ?? reply ?? tools ?? pause);
  const exchange = earlier.pop();
  if (!expected || !exchange) throw new RangeError(`The case has no step ${step}.`);

  const evaluators = pending.map(({ evaluator }) => evaluator);
  const ofRubrics = rubrics.map((each) => ({ ...rubricCheck(each.rubric), judge: rubricPart(each.rubric, each) }));
  const checks = [...JUDGED_CHECKS, ...ofRubrics].filter(({ name }) => evaluators.includes(name));
  const passages = passagesOf(testCase, answers, step - 1);
  const items = new Map<string | undefined, JsonObject[]>();
  const parts: JudgeQuestion['parts'] = checks.map((check) => ({ ...check, criteria: [] }));
  const material = { ...(earlier.length > 0 && { earlier }), ...exchange };
  const criteria: JudgeMessage['criteria'] = [];
  for (const part of parts.toSorted((a, b) => Number(!b.judge.isAskedLast) - Number(!a.judge.isAskedLast))) {
    const {
      criteria: own = [],
      item,
      ...added
    } = part.judge.ask(expected, { testCase, passages, language, scoringVersion });
    const key = part.judge.section?.key;
    if (item) items.set(key, [...(items.get(key) ?? []), item]);
    part.criteria = own.map((criterion, index) => ({ id: `c${criteria.length + index + 1}`, ...criterion }));
    criteria.push(...part.criteria);
    Object.assign(material, added);
  }
  const sections = [...new Set(checks.flatMap(({ judge }) => judge.section ?? []))];
  const ofSections = sections.map(({ key }) => [key, items.get(key) ?? true] as const);
  const asked: JudgeMessage = { ...material, criteria, ...Object.fromEntries(ofSections) };
  const prompt = promptOf(language, sections, { agent, context: asked.context !== undefined });
  return { ...prompt, message: JSON.stringify(asked), asked, evaluators, parts, expected, passages, language };
}

/** What a judge was asked, for judges that are not models. */
export function parseJudgeMessage(message: string): JudgeMessage | undefined {
  return JudgeMessage.safeParse(jsonOrUndefined(message)).data;
}

function exchangeOf(step: Step, answer: Answer | undefined): Exchange {
  if (!answer) throw new RangeError('A step has no answer.');
  const { tools, pause, refused } = answer;
  return {
    ...(step.newSession && { newSession: true }),
    ...(step.reply ? { reply: step.reply } : { input: saidIn(step) }),
    ...(tools && { tools: tools.map((call) => ({ ...call, ms: undefined })) }),
    output: outputOf(answer),
    ...(pause && { pause }),
    ...(refused && { refusalSignalled: true }),
  };
}
