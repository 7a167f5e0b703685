import * as fc from 'fast-check';
import { explain } from '#i18n';
import { canSend, metricsOf, metricValuesOf, outcomeOf, problemsWithCase, replyTo, scoreAnswers } from './index.ts';

const TEXT = { type: 'text' };
const caseOf = (steps, rest = {}) => ({ id: 'a', split: 'open', tags: [], steps, ...rest });
const ask = (expected = {}, rest = {}) => ({ input: 'Endre adressen', expected, ...rest });
const answer = (reply, expected = { contains: ['endret'] }) => ({ reply, expected });
const CONFIRM = { text: 'Er du sikker?', pause: { kind: 'choice', options: ['Ja', 'Nei'] } };
const DONE = { text: 'Adressen er endret.' };
const firstFailure = (scores) => {
  const { step, evaluator, reason } = scores.find(({ passed }) => passed === false);
  return `${step} ${evaluator}: ${explain('en', reason)}`;
};

test('a step that the next one replies to expects a pause, and its checks read the question', () => {
  const testCase = caseOf([ask({ contains: ['sikker'] }), answer({ choice: 'Ja' })]);
  expect(metricValuesOf(scoreAnswers(testCase, [CONFIRM, DONE], TEXT))).toEqual({
    pass: 1,
    contract: 1,
    contains: 1,
    pause: 1,
  });
});

test('a pause needs no text, and not the form of an answer', () => {
  const testCase = caseOf([ask({ pause: true })]);
  expect(outcomeOf(scoreAnswers(testCase, [{ pause: { kind: 'text' } }], { type: 'json' }))).toBe('passed');
});

test.each([
  [[ask({ excludes: ['feil'] })], CONFIRM, /^1 contract: .* paused/],
  [[ask({ pause: false, excludes: ['feil'] })], CONFIRM, /^1 contract: .* paused/],
  [[ask({ pause: true })], DONE, /^1 pause: .* did not/],
  [[ask(), answer({ cancel: true })], DONE, /^1 pause: .* did not/],
  [[ask({ pause: { kind: 'text' } })], CONFIRM, /^1 pause: .* a text/],
  [[ask({ pause: { options: ['Ja', 'Senere'] } })], CONFIRM, /^1 pause: .*Senere.*Ja \| Nei/],
  [[ask(), answer({ text: 'Kanskje' })], CONFIRM, /^1 pause: .*Kanskje/],
  [[ask(), answer({ choices: ['Ja'] })], CONFIRM, /^1 pause: .*one choice/],
  [[ask(), answer({ value: '3' })], { pause: { kind: 'value', schema: { type: 'number' } } }, /^1 pause: .*number/],
])('the wrong turn fails, and says at which step and why (%#)', (steps, first, failure) => {
  expect(firstFailure(scoreAnswers(caseOf(steps), [first], TEXT))).toMatch(failure);
});

test.each([
  ['criteria', { criteria: ['Spør'] }],
  ['exact', { contains: ['e'] }],
  ['must_reject', {}],
])('type %s does not excuse a pause that is missing or unexpected', (type, expected) => {
  const outcome = (pause, given) =>
    outcomeOf(scoreAnswers(caseOf([ask({ ...expected, pause })], { type }), [{ ...given, refused: true }], TEXT));
  expect([outcome(true, DONE), outcome(undefined, CONFIRM)]).toEqual(['failed', 'failed']);
});

test('a text that names an option is sent as that choice', () => {
  expect(canSend(answer({ text: 'Ja' }), CONFIRM)).toBe(true);
  expect(replyTo(CONFIRM.pause, { text: 'Ja' })).toEqual({ choice: 'Ja' });
  expect(replyTo({ kind: 'text' }, { text: 'Ja' })).toEqual({ text: 'Ja' });
});

test('what passed up to a pause does not pass an attempt in which nothing was scored after it', () => {
  const steps = [ask({ contains: ['sikker'] }), answer({ choice: 'Ja' }, { inLanguage: true })];
  const scores = scoreAnswers(caseOf(steps, { language: 'nb' }), [CONFIRM, { text: 'OK' }], TEXT);
  expect(outcomeOf(scores)).toBe('unscored');
});

test.each([
  [[ask({ contains: ['a'] }), answer({ text: 'Ja' }, {})], 'steps[1].expected after-pause'],
  [[ask(), answer({ text: 'Ja' }, { pause: false })], 'steps[1].expected after-pause'],
  [[ask(), answer({ text: 'Ja' }), answer({ text: 'Ja' }, {})], 'steps[2].expected after-pause'],
  [[answer({ text: 'Ja' })], 'steps[0].reply reply-first'],
  [[ask(), { ...answer({ text: 'Ja' }), newSession: true }], 'steps[1].reply reply-in-new-session'],
  [[ask({ pause: false }), answer({ cancel: true })], 'steps[1].reply reply-unfit'],
  [[ask({ pause: { kind: 'value' } }), answer({ text: 'Ja' })], 'steps[1].reply reply-unfit'],
  [[ask({ pause: true }), ask({ contains: ['a'] })], 'steps[1].input must-reply'],
  [[ask({ tools: {} })], 'steps[0].expected.tools no-tools'],
  [[ask({ tools: { called: [{ name: 'a' }, { name: 'a' }] } })], 'steps[0].expected.tools.called tool-twice'],
  [[ask({ tools: { order: ['a', 'b'], notCalled: ['b'] } })], 'steps[0].expected.tools.notCalled tool-both'],
])('a case that cannot pass, or proves nothing, is refused (%#)', (steps, problem) => {
  const problems = problemsWithCase(caseOf(steps)).map(({ at, code }) => `${at.path} ${code.split('.').at(-1)}`);
  expect(problems).toEqual([problem]);
});

test.each([
  [[ask(), answer({ text: 'Ja' }, {}), ask({ contains: ['a'] }, { newSession: true })]],
  [[ask({ pause: true }), ask({ contains: ['a'] }, { newSession: true })]],
  [[ask(), answer({ text: 'Ja' }, { pause: true })]],
])('the proof may come in any later step (%#)', (steps) => {
  expect(problemsWithCase(caseOf(steps))).toEqual([]);
});

test('a conversation that ends early fails, and its unsent steps score 0 with nothing left to wait for', () => {
  const expected = fc.constantFrom(
    { excludes: ['x'], criteria: ['c'], checks: { tone: 1 } },
    { tools: { notCalled: ['x'] }, sources: ['s'], refuses: false },
    { pause: true },
  );
  const said = fc.constantFrom({ input: 'a' }, { reply: { text: 'Ja' } }, { reply: { choices: [] } });
  const turn = fc.tuple(said, expected, fc.constantFrom(DONE, CONFIRM, { pause: { kind: 'choices' } }));
  const type = fc.constantFrom(undefined, 'criteria', 'exact', 'must_reject');
  const property = fc.property(fc.array(turn, { minLength: 2, maxLength: 4 }), type, (turns, type) => {
    const steps = turns.map(([sent, expected], index) => ({ ...(index ? sent : { input: 'a' }), expected }));
    const sent = steps.findIndex((step, index) => !canSend(step, turns[index - 1]?.[2]));
    fc.pre(sent > 0);
    const testCase = caseOf(steps, { type });
    const answers = turns.slice(0, sent).map((each) => each[2]);
    const scores = scoreAnswers(testCase, answers, TEXT);
    expect(outcomeOf(scores)).toBe('failed');
    expect(scores.filter(({ step, value, passed }) => step > sent && (value !== 0 || passed))).toEqual([]);
    expect(new Set(scores.map(({ evaluator }) => evaluator))).toEqual(new Set(metricsOf(testCase)));
  });
  return fc.assert(property, { seed: 1 });
});
