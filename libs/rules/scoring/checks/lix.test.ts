import { scoreAnswers } from '../score-answers.ts';

const score = (text, maxLix = 40) =>
  scoreAnswers({ steps: [{ input: '?', expected: { maxLix } }] }, [{ text }], { type: 'text' }).at(-1);
const lixOf = (text) => score(text).reason.params.lix;

test('LIX is the words in a sentence, plus the percentage with more than six letters', () => {
  // Ten words in two sentences, of which two are long: 5 + 20.
  const text = 'Du kan klage på vedtaket. Fristen er på tre uker.';
  expect([lixOf(text), score(text, 25).passed, score(text, 24).passed]).toEqual([25, true, false]);
});

test('a date or an abbreviation does not end a sentence, and an item in a list does', () => {
  expect(lixOf('Søk innen 1. mars for f.eks. plass')).toBe(lixOf('Søk innen to mars for feks plass'));
  expect(lixOf('- Fyll ut\n- Send inn')).toBe(2);
});

test('an empty answer does not pass for being easy to read', () => {
  expect(score(' ').passed).toBe(false);
});
