import { byWordOverlap, gradeByWordOverlap } from './simulated-judge.ts';

const verdictOn = (criterion, reference) =>
  byWordOverlap(criterion, { output: 'Klagefristen er tre uker.', reference }, 'en').verdict;

test('a criterion passes when most of its words are in the answer, in any form', () => {
  expect(verdictOn({ text: 'Nevner en klagefrist på tre uker' })).toBe('pass');
  expect(verdictOn({ text: 'Sier at klagen sendes skriftlig innen tre uker' })).toBe('fail');
});

test('a reference is compared by its own words', () => {
  expect(verdictOn({ text: 'Agrees', kind: 'reference' }, 'Tre uker.')).toBe('pass');
});

test('what words cannot settle is left unsure', () => {
  expect(verdictOn({ text: 'Tre uker', kind: 'refusal' })).toBe('unsure');
  expect(verdictOn({ text: 'Sier det' })).toBe('unsure');
});

test.each([
  ['Klagefristen er tre uker.', 5],
  ['Vet ikke.', 1],
])('%s is graded %d by the words that it shares with the reference', (output, grade) => {
  expect(gradeByWordOverlap({ output, reference: 'Klagefristen er tre uker.' }, 'en').grade).toBe(grade);
});
