import { isIdentical } from './run-starter.ts';

const SAME = { specHash: 'abc', testSet: 'cases', repetitions: 1, language: 'en', environment: 'default' };
const WANTED = { service: 'assistant', version: 2, request: { ...SAME, judge: true, concurrency: 4 } };
const RUN = {
  ...SAME,
  service: 'assistant',
  provenance: { testSetVersion: 2 },
  wholeTestSet: true,
  judged: true,
  namedJudge: null,
};

test('concurrency does not make it another run', () => {
  expect(isIdentical({ ...RUN, concurrency: 8 }, WANTED)).toBe(true);
});

test.each([
  { service: 'other' },
  { specHash: 'def' },
  { testSet: 'other' },
  { provenance: { testSetVersion: 1 } },
  { wholeTestSet: false },
  { repetitions: 2 },
  { language: 'nb' },
  { environment: 'staging' },
  { judged: false },
  { namedJudge: 'a + b + c' },
])('%j makes it another run', (change) => {
  expect(isIdentical({ ...RUN, ...change }, WANTED)).toBe(false);
});
