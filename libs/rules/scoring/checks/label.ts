import { type Answer, OTHER_CLASS } from '#contracts';
import { classNamed } from '../classes.ts';
import { notPassed, PASSED, problem } from '../findings.ts';
import { fieldsOf, outputOf, textsIn } from '../output.ts';
import { excerpt } from '../text.ts';
import type { Check } from './check.ts';

/** More than any class's name, with its markup. */
const LONGEST_LABEL = 1000;
const WRAPPING = /^["']+|[.!"']+$/g;

export const LABEL: Check<string> = {
  name: 'label',
  type: 'exact',
  reads: ({ label }) => label,
  problems: (label) =>
    ['', OTHER_CLASS].includes(classNamed(label)) ? [problem('label', 'scores.problems.label')] : [],
  scoresEmpty: () => true,
  score(label, answer, { classes = [] }) {
    const [expected, written] = [classNamed(label), excerpt(labelIn(answer), LONGEST_LABEL)];
    const read = classNamed(written);
    const given = [read, read.replace(WRAPPING, '')].find((name) => name === expected || classes.includes(name));
    if (given === expected) return { ...PASSED, classes: { expected, given } };
    const code = given ? 'scores.reasons.label' : 'scores.reasons.no-label';
    return {
      ...notPassed({ code, params: { expected: label, found: excerpt(written) } }),
      classes: { expected, given },
    };
  },
};

/** The field `label`, or the only value that the fields hold, or else all of the answer. */
function labelIn(answer: Answer): string {
  const fields = fieldsOf(answer) ?? {};
  const [only, ...others] = textsIn('label' in fields ? fields.label : fields, { numbers: true });
  return only !== undefined && others.length === 0 ? only : outputOf(answer);
}
