import { type Case, type JsonObject, ModelSpec, type NamedRubric } from '#contracts';
import type { Language } from '#i18n';
import { saidIn } from '../scoring/conversation.ts';
import { isJudged } from '../scoring/evaluators.ts';
import { judgeQuestion, type JudgeQuestion } from '../scoring/judge-question.ts';
import { planOf } from '../scoring/plan.ts';
import { sum } from '../sum.ts';

/** Guesses for a faithfulness check: the characters that a service retrieves, and the claims that it makes. */
const USUAL_PASSAGES = 6000;
const USUAL_CLAIMS = 6;

export interface PromptSize {
  characters: number;
  /** How many of the service's answers the prompt also holds. Their length is not known beforehand. */
  answers: number;
}

export interface SpecShape {
  characters: number;
  hasTools: boolean;
  /** Whether code that we cannot see makes the calls. */
  isOpaque: boolean;
  maxOutputTokens?: number;
}

/** What the mean case takes. */
export interface CaseShape {
  steps: number;
  judgedSteps: number;
  /** The share of the steps that expect a tool to be called. */
  toolSteps: number;
  /** What the service is sent in one step, with the conversation so far. */
  asked: PromptSize;
  judged: PromptSize;
  /** How many criteria and grades the judge gives in one reply. */
  findings: number;
  /** The mean length of the cases' references, or 0. */
  referenceCharacters: number;
}

/** `hashed` is the document that the spec's hash is taken of. */
export function specShapeOf({ kind, spec, texts }: JsonObject): SpecShape {
  const known = kind === 'model' ? ModelSpec.safeParse(spec).data : undefined;
  if (!known) return { characters: JSON.stringify([spec, texts]).length, hasTools: false, isOpaque: true };
  const { instructions, tools, output, parameters } = known;
  const schemas = [...tools.map(({ results: _results, ...tool }) => tool), ...(output.type === 'json' ? [output] : [])];
  return {
    characters: instructions.length + sum(schemas.map((schema) => JSON.stringify(schema).length)),
    hasTools: tools.length > 0,
    isOpaque: false,
    maxOutputTokens: parameters.maxOutputTokens,
  };
}

export function caseShapeOf(cases: Case[], language: Language, rubrics?: NamedRubric[]): CaseShape {
  const expected = cases.flatMap(({ steps }) => steps.map((step) => step.expected));
  const questions = cases.flatMap((testCase) => questionsOf(testCase, language, rubrics));
  return {
    steps: mean(cases.map(({ steps }) => steps.length)) || 1,
    judgedSteps: questions.length / (cases.length || 1),
    toolSteps: mean(expected.map(({ tools }) => (tools?.called?.length ? 1 : 0))),
    asked: meanPrompt(cases.flatMap(conversationsOf)),
    judged: meanPrompt(
      questions.map(({ instructions, schema, message, asked }) => ({
        characters:
          instructions.length +
          JSON.stringify(schema).length +
          message.length +
          (asked.passages?.length === 0 ? USUAL_PASSAGES : 0),
        answers: 1 + (asked.earlier?.length ?? 0),
      })),
    ),
    findings: mean(questions.map(({ asked }) => findingsIn(asked))),
    referenceCharacters: mean(expected.flatMap(({ reference }) => reference?.length ?? [])),
  };
}

/** Each step sends its whole session again. */
function conversationsOf({ steps }: Case): PromptSize[] {
  let earlier: PromptSize | undefined;
  return steps.map((step) => {
    const { characters = 0, answers = -1 } = (step.newSession ? undefined : earlier) ?? {};
    earlier = { characters: characters + saidIn(step).length, answers: answers + 1 };
    return earlier;
  });
}

/** The questions to the judge, with blanks for the service's answers. */
function questionsOf(testCase: Case, language: Language, rubrics?: NamedRubric[]): JudgeQuestion[] {
  const answers = testCase.steps.map(() => ({ text: '' }));
  return planOf(testCase).flatMap((checks, index) =>
    checks.some(isJudged)
      ? judgeQuestion(testCase, answers, index + 1, checks.filter(isJudged), language, { rubrics })
      : [],
  );
}

function findingsIn({ criteria, grading, grounding, scales = [] }: JudgeQuestion['asked']): number {
  return criteria.length + scales.length + (grading ? 1 : 0) + (grounding ? USUAL_CLAIMS : 0);
}

function meanPrompt(prompts: PromptSize[]): PromptSize {
  return {
    characters: mean(prompts.map(({ characters }) => characters)),
    answers: mean(prompts.map(({ answers }) => answers)),
  };
}

function mean(values: number[]): number {
  return sum(values) / (values.length || 1);
}
