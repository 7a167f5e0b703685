import * as fc from 'fast-check';
import { outcomeOf } from '../scoring/index.ts';
import { majorityOf, withMajorityOnWhole } from './index.ts';

const findingOf = (grade) =>
  grade ? { status: 'scored', value: (grade - 1) / 4, passed: grade >= 4 } : { status: 'failed' };
const decide = (grades) =>
  majorityOf(grades.map((grade, index) => ({ model: `m${index}`, finding: findingOf(grade) })));
/** 0 is a member without a verdict. */
const panels = fc.array(fc.nat(5), { minLength: 3, maxLength: 7 });

test('a verdict takes more than half of all the members', () => {
  const property = fc.property(panels, (grades) => {
    const most = (holds) => grades.filter(holds).length > grades.length / 2;
    const wanted = most((grade) => grade >= 4) ? true : most((grade) => grade > 0 && grade < 4) ? false : undefined;
    expect(decide(grades).passed).toBe(wanted);
  });
  return fc.assert(property, { seed: 1 });
});

test('the value of an odd panel where all voted is the median', () => {
  const whole = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 5, maxLength: 5 });
  const property = fc.property(whole, (grades) => {
    expect(decide(grades).value).toBe((grades.toSorted((a, b) => a - b)[2] - 1) / 4);
  });
  return fc.assert(property, { seed: 1 });
});

test('an attempt passes where more than half of the members pass all of it, and only there', () => {
  const ballots = fc.array(fc.constantFrom(0, 1, 5, 5, 5), { minLength: 5, maxLength: 5 });
  const property = fc.property(fc.array(ballots, { minLength: 1, maxLength: 4 }), (steps) => {
    const scores = steps.map((grades, step) => ({ ...decide(grades), evaluator: 'judge:grade', step, deciding: true }));
    const passers = steps[0].filter((_, member) => steps.every((grades) => grades[member] === 5));
    expect(outcomeOf(withMajorityOnWhole(scores)) === 'passed').toBe(passers.length >= 3);
  });
  return fc.assert(property, { seed: 1 });
});
