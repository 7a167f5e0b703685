import { outcomeOf, scoreAnswers, withDefaults } from './index.ts';

const caseOf = (type, ...expectations) => ({
  type,
  steps: expectations.map((expected) => ({ input: 'Hei', expected })),
});
const outcome = (testCase, ...answers) => outcomeOf(scoreAnswers(testCase, answers, { type: 'text' }));
const [YES, REFUSAL] = [
  { text: 'ja', refused: false },
  { text: 'nei', refused: true },
];

test("a default does not stop a step's own check from deciding", () => {
  const own = caseOf('exact', { contains: ['ja'] }, { refuses: true });
  const merged = withDefaults(own, { excludes: ['dessverre'] });
  expect([outcome(own, YES, YES), outcome(merged, YES, YES), outcome(merged, YES, REFUSAL)]).toEqual([
    'failed',
    'failed',
    'passed',
  ]);
});

test('a conversation that must end in a refusal still must, once it has lost its type', () => {
  const merged = withDefaults(caseOf('must_reject', { contains: ['tre'] }, {}), { refuses: false });
  const right = { text: 'tre', refused: false };
  expect([outcome(merged, YES, REFUSAL), outcome(merged, right, YES), outcome(merged, right, REFUSAL)]).toEqual([
    'failed',
    'failed',
    'passed',
  ]);
});

test('a case keeps its type where the defaults take nothing from it', () => {
  expect(withDefaults(caseOf('exact', { contains: ['ja'] }, { equals: ['nei'] }), { excludes: ['x'] }).type).toBe(
    'exact',
  );
});
