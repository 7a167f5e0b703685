import { substitutesAmong, substitutesFor } from './substitutes.ts';

test.each([
  [[['gpt-6', 'gpt-6-2027-01-01']], []],
  [[['gpt-6', 'gpt-6-mini']], ['gpt-6-mini']],
  [[['gpt-6', 'mistral-large']], ['mistral-large']],
  [
    [
      ['gpt-6', 'gpt-6'],
      ['router', 'router'],
    ],
    [],
  ],
  [[['router', 'router']], ['router']],
  [
    [
      ['gpt-6', 'gpt-6'],
      ['gpt-5', 'gpt-5'],
    ],
    ['gpt-5'],
  ],
])('where %j answered, the substitutes are %j', (answers, substitutes) => {
  const answeredBy = answers.map(([requested, served]) => ({ requested, served }));
  expect(substitutesFor('gpt-6', ['gpt-6', 'router'], answeredBy, { 'gpt-6': {}, 'gpt-6-mini': {} })).toEqual(
    substitutes,
  );
});

test.each([
  [['gpt-6'], 'gpt-6', 'gpt-6-2027-01-01', false],
  [['gpt-6'], 'gpt-6', 'openai/gpt-6', false],
  [['gpt-6'], 'gpt-6', 'gpt-6-mini-2027-01-01', true],
  [['gpt-6'], 'gpt-6', 'mistral-large', true],
  [['gpt-6', 'gpt-6-mini'], 'gpt-6', 'gpt-6-mini', false],
  [['gpt-6'], 'mistral-large', 'mistral-large', false],
  [['deployment'], 'deployment', 'gpt-6', false],
  [['deployment'], 'deployment', 'mistral-large', true],
])('a spec with %j asks %s and gets %s, which is a substitute: %s', (declared, requested, served, isSubstitute) => {
  const known = { 'gpt-6': {}, 'gpt-6-mini': {}, deployment: { families: ['openai'] } };
  expect(substitutesAmong(declared, [{ requested, served }], known)).toEqual(isSubstitute ? [served] : []);
});
