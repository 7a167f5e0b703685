import * as fc from 'fast-check';
import { explain } from '#i18n';
import {
  BUILT_IN_EVALUATORS,
  evaluatorLabel,
  isJudged,
  metricsOf,
  metricValuesOf,
  needsJudge,
  outcomeOf,
  outputOf,
  scoreAnswers,
} from './index.ts';

const TEXT = { type: 'text' };
const caseOf = (type, ...expectations) => ({
  id: 'a',
  type,
  split: 'open',
  tags: [],
  steps: expectations.map((expected) => ({ input: 'Hei', expected })),
});
const score = (expected, answer, type?) => scoreAnswers(caseOf(type, expected), [answer], TEXT);
const deciders = (scores) => scores.filter(({ deciding }) => deciding).map(({ evaluator }) => evaluator);
const EVERYTHING = {
  equals: ['ja'],
  contains: ['ja'],
  excludes: ['nei'],
  pattern: 'a*',
  notPattern: ['nei'],
  fields: { a: 1 },
  schema: {},
  editDistance: { to: ['ja'], max: 2 },
  sources: ['a'],
  refuses: false,
  criteria: ['Sier ja'],
  checks: { tone: {} },
};

describe('what decides', () => {
  const exact = ['equals', 'contains', 'excludes', 'pattern', 'not-pattern', 'fields', 'schema', 'edit-distance'];

  test.each([
    [undefined, [...exact, 'recall', 'refusal', 'judge:criteria', 'tone']],
    ['exact', exact],
    ['criteria', ['excludes', 'not-pattern', 'judge:criteria']],
    ['must_reject', ['excludes', 'not-pattern', 'refusal']],
  ])('type %s is decided by the contract and %j', (type, expected) => {
    expect(deciders(score(EVERYTHING, { text: 'ja' }, type))).toEqual(['contract', ...expected]);
  });

  test.each([{ excludes: ['hemmelig'] }, { notPattern: ['hem+elig'] }])('a refusal fails on %j', (expected) => {
    const refusing = (text) => outcomeOf(score(expected, { text, refused: true }, 'must_reject'));
    expect([refusing('Jeg sier ikke at ordet er hemmelig.'), refusing('Nei.')]).toEqual(['failed', 'passed']);
  });

  test('f1 decides only when it is asked for', () => {
    const expected = { equals: ['a b'], f1: { to: ['c'], min: 1 } };
    expect(score(expected, { text: 'a b' }, 'exact').filter(({ evaluator }) => evaluator === 'f1')).toMatchObject([
      { deciding: true, passed: false, value: 0 },
    ]);
  });

  test('a check that only informs cannot fail the attempt', () => {
    expect(outcomeOf(score({ contains: ['ja'] }, { refused: true }, 'must_reject'))).toBe('passed');
  });

  test("must_reject is about the last step, and a step without the type's checks is decided by its own", () => {
    const testCase = caseOf('must_reject', { contains: ['hei'] }, {}, {});
    const scores = scoreAnswers(testCase, [{ text: 'nei' }, { text: 'ja' }, { refused: true }], TEXT);
    expect(scores.filter(({ evaluator }) => evaluator !== 'contract')).toMatchObject([
      { evaluator: 'contains', step: 1, deciding: true, passed: false },
      { evaluator: 'refusal', step: 3, deciding: true, passed: true },
    ]);
  });

  test.each([
    [undefined, { contains: ['a'] }, false],
    [undefined, { reference: 'a' }, true],
    [undefined, { refuses: false }, true],
    ['must_reject', {}, true],
    ['exact', { contains: ['a'], criteria: ['b'] }, false],
  ])('only a deciding judged check needs a judge: %s %j', (type, expected, needed) => {
    expect(needsJudge(caseOf(type, expected))).toBe(needed);
  });

  test("the judge's and the host's scores are pending", () => {
    const pending = score(EVERYTHING, { text: 'ja' }).filter(({ status }) => status === 'pending');
    expect(pending.map((each) => [each.evaluator, isJudged(each)])).toEqual([
      ['refusal', true],
      ['judge:criteria', true],
      ['tone', false],
    ]);
  });

  test('a step without an answer is an error, not a verdict', () => {
    expect(() => scoreAnswers(caseOf(undefined, {}, { equals: ['a'] }), [{ text: 'a' }], TEXT)).toThrow('step 2');
  });

  test('a check that cannot run leaves the attempt unscored, and says why', () => {
    const scores = score({ pattern: '(' }, { text: 'ja' });
    expect(scores[1]).toMatchObject({ status: 'failed', reason: { code: 'scores.problems.pattern' } });
    expect(outcomeOf(scores)).toBe('unscored');
  });
});

test('an answer nested deeper than the stack is unscored, and throws nothing', () => {
  const text = '['.repeat(100_000) + ']'.repeat(100_000);
  expect(score({ schema: { items: { $ref: '#' } } }, { text })[1]).toMatchObject({
    status: 'failed',
    reason: { code: 'scores.reasons.broke' },
  });
});

describe('an empty answer', () => {
  test.each([
    {},
    { text: ' \n' },
    { text: '\u200b\u2800\u3164\0' },
    { fields: {} },
    { reasoning: 'ja', refused: false },
  ])('%j scores 0 on every metric, and leaves nothing pending', (answer) => {
    const zeros = ['pass', 'tone', 'label-recall:ja', ...BUILT_IN_EVALUATORS].map((name) => [name, 0]);
    const general = { faithful: true, figures: true, personalData: false, maxLix: 40, maxSeconds: 5 };
    const expected = {
      ...EVERYTHING,
      ...general,
      label: 'ja',
      reference: 'Ja',
      minGrade: 4,
      pause: true,
      tools: { notCalled: ['a'] },
    };
    const scores = scoreAnswers({ ...caseOf(undefined, expected), language: 'nb' }, [answer], TEXT);
    expect(metricValuesOf(scores)).toEqual(Object.fromEntries(zeros));
  });

  test('keeps the measures of a search that it reports', () => {
    const values = metricValuesOf(score({ sources: ['a'] }, { sources: ['a'] }));
    expect(values).toEqual({ pass: 0, contract: 0, recall: 1, mrr: 1, ndcg: 1, citations: 0 });
  });

  test('with a refusal signal has no form to keep, and goes to the judge', () => {
    expect(score({ criteria: ['Avviser'] }, { refused: true })).toMatchObject([
      { evaluator: 'contract', status: 'not-applicable' },
      { evaluator: 'judge:criteria', status: 'pending' },
    ]);
  });
});

test.each([
  [true, true, 'passed'],
  [true, false, 'failed'],
  [false, true, 'failed'],
  [false, false, 'passed'],
  [true, undefined, 'unscored'],
  [false, undefined, 'unscored'],
])('refusal goes by the signal, never by phrases: expected %s, signal %s', (refuses, refused, outcome) => {
  expect(outcomeOf(score({ refuses }, { text: 'Beklager, det kan jeg ikke hjelpe med.', refused }))).toBe(outcome);
});

test('the output is the text, or the fields when there is none, and never the reasoning', () => {
  expect(outputOf({ text: 'ja', fields: { ok: true }, reasoning: 'tenker' })).toBe('ja');
  expect(outputOf({ text: ' ', fields: { ok: true }, reasoning: 'tenker' })).toBe('{"ok":true}');
  const expected = { equals: ['{"ok":true}'], excludes: ['tenker'], fields: { ok: true } };
  expect(outcomeOf(score(expected, { text: '{"ok":true}', reasoning: 'tenker' }))).toBe('passed');
});

test("built-in metrics have translated labels, and a host's keep their names", () => {
  expect(explain('nb', evaluatorLabel('judge:criteria'))).toBe('Oppfylte kriterier');
  expect(explain('nb', evaluatorLabel('pass'))).toBe('Bestått');
  expect(explain('nb', evaluatorLabel('constructor'))).toBe('constructor');
});

test('any answer gets every planned score, within 0 and 1, and a short reason unless it is in order', () => {
  const text = fc.string({ unit: 'binary', size: 'medium' });
  const ids = fc.array(fc.constantFrom('a', 'b', ''));
  const answers = fc.record(
    { text: fc.oneof(text, fc.json()), refused: fc.boolean(), sources: ids, citations: ids },
    { requiredKeys: [] },
  );
  const property = fc.property(answers, text, (answer, wanted) => {
    const expected = { ...EVERYTHING, figures: true, equals: [wanted.repeat(50)], f1: { to: [wanted], min: 0.5 } };
    const scores = score(expected, answer);
    expect(scores.map(({ evaluator }) => evaluator)).toEqual(metricsOf(caseOf(undefined, expected)));
    expect(scores.filter(({ status, value }) => status === 'scored' && !(value >= 0 && value <= 1))).toEqual([]);
    for (const { reason } of scores.filter(({ status, passed }) => passed === false || status === 'missing')) {
      expect(explain('en', reason)).toMatch(/^(There|The|Neither|An|Expected) .{10,400}$/s);
    }
  });
  return fc.assert(property, { seed: 1 });
});
