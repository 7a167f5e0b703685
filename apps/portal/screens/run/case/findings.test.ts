import { findingsOf } from './findings.ts';

const criteria = [{ criterion: 'Names the deadline', verdict: 'pass', explanation: 'It does.' }];
const score = { evaluator: 'judge:criteria', step: 1, deciding: true, status: 'scored', value: 1, criteria };

test('a score that failed although its criteria passed leads with its reason', () => {
  const reason = { code: 'judging.failed-as-whole', message: 'Most judges failed it.' };
  expect(findingsOf('en', [{ ...score, passed: false, reason }])).toMatchObject([
    { outcome: 'failed', explanation: reason.message },
    { outcome: 'passed', title: 'Names the deadline' },
  ]);
  expect(findingsOf('en', [{ ...score, passed: true }])).toMatchObject([{ outcome: 'passed' }]);
});
