import { type Case, Expected } from '#contracts';
import { planOf } from './plan.ts';

const KEYS = Expected.keyof().options;

/** These add to a case's own. For any other expectation, the case's own wins. */
const ADDED_UP = ['rubrics', 'criteria', 'contains', 'excludes', 'notPattern'] as const;

/** Every step gets them, since each of a conversation's answers is read by someone. */
export function withDefaults(testCase: Case, defaults: Expected): Case {
  const merged = changingSteps(testCase, defaults, (own) => mergedExpected(own, defaults));
  return takesDecisionFrom(testCase, merged) ? withoutType(merged) : merged;
}

/** A step with none of its type's checks is decided by all its own, which a default of that type would end. */
function takesDecisionFrom(own: Case, merged: Case): boolean {
  if (!own.type || own.steps.length === 1 || own === merged) return false;
  const after = planOf(merged);
  return planOf(own).some((checks, step) =>
    checks.some(
      ({ evaluator, deciding }) =>
        deciding && after[step]?.some((each) => each.evaluator === evaluator && !each.deciding),
    ),
  );
}

function withoutType({ type, ...untyped }: Case): Case {
  const steps = untyped.steps.map((step, index, { length }) =>
    type === 'must_reject' && index === length - 1 ? { ...step, expected: { ...step.expected, refuses: true } } : step,
  );
  return { ...untyped, steps };
}

export function mergedExpected(own: Expected, defaults: Expected): Expected {
  const merged = { ...defaults, ...own };
  for (const key of ADDED_UP)
    if (own[key] && defaults[key]) merged[key] = [...new Set([...own[key], ...defaults[key]])];
  return merged;
}

export function withoutDefaults(testCase: Case, defaults: Expected): Case {
  return changingSteps(testCase, defaults, (given) => {
    const isOwn = ([key, value]: [string, unknown]): boolean =>
      JSON.stringify(value) !== JSON.stringify(Reflect.get(defaults, key));
    const own: Expected = Object.fromEntries(Object.entries(given).filter(isOwn));
    for (const key of ADDED_UP) {
      own[key] = own[key]?.filter((text) => !defaults[key]?.includes(text));
      if (!own[key]?.length) delete own[key];
    }
    return own;
  });
}

/** The keys keep the schema's order, so that a case is stored alike whether it or its test set gave an expectation. */
function changingSteps(testCase: Case, defaults: Expected, change: (expected: Expected) => Expected): Case {
  if (Object.keys(defaults).length === 0) return testCase;
  const inOrder = (expected: Expected): Expected =>
    Object.fromEntries(KEYS.flatMap((key) => (expected[key] === undefined ? [] : [[key, expected[key]]])));
  return { ...testCase, steps: testCase.steps.map((step) => ({ ...step, expected: inOrder(change(step.expected)) })) };
}
