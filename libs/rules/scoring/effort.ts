import type { Case, Expected } from '#contracts';
import { passagesOf } from './passages.ts';
import { instructionsIn } from './patterns.ts';
import type { AnsweredCase } from './score-answers.ts';

// The size of a check is counted in characters of expected text. These weights convert other costs to that unit.
const EACH_VALUE = 50;
const EACH_PATTERN_CHARACTER = 40;
const EACH_INSTRUCTION = 5;

/** Saving a case compiles its checks on the event loop, so their size is limited. */
export const MAX_CHECKS_SIZE = 250_000;

/** Effort is the size of the checks times the size of the answers. This much takes a few milliseconds. */
const MOST_LIGHT_EFFORT = 1_000_000;
const OVERHEAD = 100;

/** References can double a schema's work at each level, and a format's expression may backtrack. */
const UNBOUNDED = /"(?:\$ref|\$dynamicRef|\$recursiveRef|format)":/;

/** Estimates the cost of a case's built-in checks without compiling them, which could itself be slow. */
export function sizeOfChecks({ steps }: Case): number {
  return steps.reduce((size, { expected }) => size + sizeOf(checkedPartOf(expected)), 0);
}

export function sizeOf(value: unknown, key = ''): number {
  if (typeof value === 'string')
    return key === 'pattern' || key === 'notPattern' ? sizeOfPattern(value) : EACH_VALUE + value.length;
  if (typeof value !== 'object' || value === null) return EACH_VALUE;
  if (Array.isArray(value)) return value.reduce<number>((size, each) => size + sizeOf(each, key), EACH_VALUE);
  const ofName = (name: string): number => (key === 'patternProperties' ? sizeOfPattern(name) : name.length);
  return Object.entries(value).reduce((size, [name, each]) => size + ofName(name) + sizeOf(each, name), EACH_VALUE);
}

/** Whether the sizes alone prove that the checks are quick. False means only that they may be slow. */
export function isLight({ testCase, answers, form }: AnsweredCase): boolean {
  const schemas = [form.type === 'json' && form.schema, ...testCase.steps.map(({ expected }) => expected.schema)];
  if (answers.some(({ pause }) => pause?.schema) || UNBOUNDED.test(JSON.stringify(schemas))) return false;
  const size = sizeOfChecks(testCase) + (schemas[0] ? sizeOf(schemas[0]) : 0);
  const readsCase = testCase.steps.some(
    ({ expected }, index) => expected.personalData === false || passagesOf(testCase, answers, index),
  );
  const read = JSON.stringify(answers).length + (readsCase ? JSON.stringify(testCase).length : 0);
  return size * (read + OVERHEAD) <= MOST_LIGHT_EFFORT;
}

function checkedPartOf({ criteria: _criteria, reference: _reference, checks: _checks, ...checked }: Expected): object {
  return checked;
}

function sizeOfPattern(pattern: string): number {
  const ofText = EACH_VALUE + pattern.length * EACH_PATTERN_CHARACTER;
  return ofText > MAX_CHECKS_SIZE ? ofText : ofText + instructionsIn(pattern) * EACH_INSTRUCTION;
}
