import type { Answer, Case, CaseType, Expected, Finding, JudgedExpected } from '#contracts';
import type { Check, CheckedStep } from './checks/check.ts';
import { CHECKS, JUDGED_CHECKS } from './checks/index.ts';
import { rubricCheck } from './checks/rubric.ts';
import { classNamed, recallOf } from './classes.ts';
import { isJudged } from './evaluators.ts';
import { PENDING } from './findings.ts';
import { passagesOf, saidUpTo } from './passages.ts';

/** A check that one step asks for, built in or the host's. */
export interface PlannedCheck extends Pick<Check, 'type' | 'alwaysDecides' | 'isGeneral' | 'scoresEmpty'> {
  evaluator: string;
  /** False for a measure. */
  hasBar: boolean;
  deciding: boolean;
  score(answer: Answer): Finding;
}

/** What is known of an attempt beside its case. Without it, a plan has the checks that the case itself asks for. */
export interface Circumstances {
  answers: Answer[];
  /** Those that the test set's cases expect. */
  classes?: string[];
  /** How long the service took over each step. */
  stepMs?: number[];
}

/** Each step's expectations, with the implied ones: a pause before a reply, and a last refusal in `must_reject`. */
export function expectationsOf({ type, steps }: Case): Expected[] {
  return steps.map(({ expected }, index) => {
    const next = steps[index + 1];
    if (next?.reply && !expected.pause) return { ...expected, pause: true };
    return type === 'must_reject' && !next ? { ...expected, refuses: true } : expected;
  });
}

/** The checks of each step, besides the contract. */
export function planOf(
  testCase: Case,
  { answers, classes, stepMs }: Circumstances = { answers: [] },
): PlannedCheck[][] {
  const { type, language, steps } = testCase;
  return expectationsOf(testCase).map((expected, index) => {
    const checks = checksOf({
      expected,
      language,
      classes,
      nextReply: steps[index + 1]?.reply,
      passages: passagesOf(testCase, answers, index),
      said: () => saidUpTo(testCase, index),
      ms: stepMs?.[index],
    });
    if (!type || !checks.some((check) => decidesType(check, type) && !check.isGeneral)) return checks;
    return checks.map((check) => ({ ...check, deciding: decidesType(check, type) || check.alwaysDecides === true }));
  });
}

function checksOf(step: CheckedStep): PlannedCheck[] {
  const planned: PlannedCheck[] = [];
  const { rubrics } = step.expected;
  for (const check of rubrics ? [...CHECKS, ...rubrics.map(rubricCheck)] : CHECKS) {
    const wanted = check.reads(step.expected, step);
    if (!wanted) continue;
    const hasBar = !check.isMeasure?.(step);
    const score = (answer: Answer): Finding => check.score(wanted, answer, step);
    planned.push({ ...check, evaluator: check.name, hasBar, deciding: hasBar, score });
  }
  for (const evaluator of Object.keys(step.expected.checks ?? {}))
    planned.push({ evaluator, hasBar: true, deciding: true, score: () => PENDING });
  return planned;
}

export function decidesType(check: PlannedCheck, type: CaseType): boolean {
  return check.hasBar && check.type === type;
}

/** What the judged checks read of a step's expectations: all of them, or the named ones. */
export function judgedPartOf(expected: Expected, evaluators?: string[]): JudgedExpected {
  const fields = JUDGED_CHECKS.flatMap(({ name, judge }) => (evaluators?.includes(name) === false ? [] : judge.fields));
  return Object.fromEntries(fields.flatMap((key) => (expected[key] === undefined ? [] : [[key, expected[key]]])));
}

export function metricsOf(testCase: Case): string[] {
  const checks = planOf(testCase).flat();
  const ofClasses = testCase.steps.flatMap(({ expected: { label } }) => (label ? recallOf(classNamed(label)) : []));
  return [...new Set(['contract', ...checks.map(({ evaluator }) => evaluator), ...ofClasses])];
}

/** Whether the case may be left undecided without a judge. */
export function needsJudge(testCase: Case): boolean {
  return planOf(testCase).some((checks) => checks.some((check) => check.deciding && isJudged(check)));
}
