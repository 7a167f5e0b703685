import fc from 'fast-check';
import { readDrafts } from './drafts.ts';
import { quoteFinder, quoteIn, wordsOf } from './quotes.ts';
import { spread } from './spread.ts';

const PASSAGE = 'Svaret kommer etter 3–5 uker. Gebyret er på\n1 200 kroner, og «klagen» er ugyldig uten det.';

test.each([
  ['gebyret er på 1200 kroner', 'Gebyret er på\n1 200 kroner'],
  ['og "klagen" er ugyldig.', 'og «klagen» er ugyldig'],
  ['etter 3-5 uker', 'etter 3–5 uker'],
  ['Svaret kom-mer etter', 'Svaret kommer etter'],
  ['5 uker. Gebyret er', undefined],
  ['Gebyret er på 1', undefined],
  ['gyldig uten det', undefined],
  ['Svaret kommer … uker', undefined],
  ['Svaret kommer', undefined],
])('the quote %j stands in the passage as %j', (quote, found) => {
  expect(quoteIn(PASSAGE, quote)).toBe(found);
});

test('a quote is found in each passage that it begins in', () => {
  const find = quoteFinder(['En to tre, en to tre.', 'Fire fem.', 'En to tre'].map(wordsOf));
  expect(['en to tre', 'tre fire fem', 'to tr', '…'].map(find)).toEqual([[0, 2], [0], [], []]);
});

test('a draft is dropped for its quote, its figures or its form, and no more are read than were asked for', () => {
  const sound = { question: 'Hva koster det?', answer: '1200 kr', quote: 'Gebyret er på 1 200 kroner' };
  const answerable = [
    sound,
    { ...sound, quote: 'Gebyret er på 1 300 kroner' },
    { ...sound, answer: 'Det koster 1 300 kroner.' },
    { ...sound, question: 'Koster det 900 kroner?' },
    { ...sound, answer: ' ' },
    'Hva koster det?',
    sound,
  ];
  const brief = { passage: PASSAGE, language: 'nb', answerable: 6, unanswerable: 0 };
  expect(
    readDrafts(`\`\`\`json\n${JSON.stringify({ answerable })}\n\`\`\``, brief).map((each) => each.input ?? each),
  ).toEqual(['Hva koster det?', 'quote', 'figures', 'figures', 'unusable', 'unusable']);
  expect(readDrafts('Beklager.', { ...brief, answerable: 1 })).toEqual(['unusable']);
});

test('the cases are dealt out whole, to every document, and to passages without a case first', () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(sizes, fc.integer({ min: 5, max: 300 }), (lengths, cases) => {
      const passages = lengths.flatMap((length, document) =>
        Array.from({ length }, (_, place) => ({ document: String(document), taken: place % 2 })),
      );
      const shares = spread(passages, { cases, languages: ['nb', 'nn', 'en'], unanswerable: 0.2 });
      const sum = (key) => shares.reduce((total, share) => total + share[key], 0);
      const total = Math.min(cases, 4 * passages.length);
      expect([sum('answerable') + sum('unanswerable'), sum('unanswerable')]).toEqual([total, Math.round(total * 0.2)]);
      expect(new Set(shares.map(({ passage }) => passage)).size).toBe(Math.min(cases, passages.length));
      expect(new Set(shares.slice(0, lengths.length).map(({ passage }) => passage.document)).size).toBe(lengths.length);
      expect(shares.map(({ passage }) => passage.taken).join('')).toMatch(/^0*1*$/);
      expect(new Set(shares.map(({ language }) => language)).size).toBe(Math.min(3, shares.length));
    }),
    { seed: 1 },
  );
});
