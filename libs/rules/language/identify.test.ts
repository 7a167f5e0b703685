import * as fc from 'fast-check';
import { accuracyOn } from './accuracy.test-support.ts';
import { readLanguage } from './index.ts';
// Both sets are model-written and model-labelled. Change the model for what the tuning set shows, never the other.
import heldOut from './texts/held-out.json' with { type: 'json' };
import tuning from './texts/tuning.json' with { type: 'json' };
import { WORDS } from './words.ts';

const NB = 'Du kan ikke klage på vedtaket hvis fristen er ute, men jeg kan hjelpe deg med en ny søknad.';
const NN = 'Du kan ikkje klage på vedtaket når fristen er ute, men eg kan hjelpe deg med ein ny søknad.';
const EN = 'You cannot appeal once the deadline has passed, but I can help you with a new application.';

test('no word is listed twice', () => {
  const words = Object.values(WORDS).flatMap((listed) => listed.split(/\s+/));
  expect(words).toHaveLength(new Set(words).size);
});

test('no text of the tuning set is misread', () => {
  expect(Object.values(accuracyOn(tuning)).flatMap(({ own, other }) => [own[2], other[2]])).toEqual(Array(8).fill(0));
});

test('the held-out texts give the figures in docs/reference/accuracy.md', () => {
  expect(accuracyOn(heldOut)).toEqual({
    '1-5': { own: [7, 21, 0], other: [32, 48, 0] },
    '6-10': { own: [13, 13, 0], other: [58, 24, 0] },
    '11-25': { own: [22, 3, 0], other: [59, 12, 0] },
    '26+': { own: [15, 0, 0], other: [42, 0, 0] },
  });
});

test.each([
  ['a quotation', `${NN} Lova seier: «${NB} ${NB}»`],
  ['straight quotes', `${NN} "${EN} ${EN}"`],
  ['a quoted block', `${NN}\n> ${NB}\n> ${NB}`],
  ['code', `${NN}\n\`\`\`\n// ${EN} ${EN}\n\`\`\`\nBruk \`if this then that\`.`],
  ['links', `${NN} https://example.org/what-is-the-law-and-how-do-you-use-it?q=and-the the.and@example.org`],
  ['names', `${NN} Sjå The Lord of the Rings, Bank of England og Hva Skjer Ikke Her.`],
  ['capitals', NN.toUpperCase()],
  ['decomposed letters', NN.normalize('NFD')],
])('nynorsk is still nynorsk with %s', (_, text) => {
  expect(readLanguage(text, 'nn')).toEqual({ is: 'wanted' });
  expect(readLanguage(text, 'nb')).toEqual({ is: 'another', language: 'nn' });
});

test('an answer that is all one quotation is read', () => {
  expect(readLanguage(`"${EN}"`, 'nb')).toEqual({ is: 'another', language: 'en' });
});

test.each([
  ['da', 'Du kan ikke klage, hvis fristen er udløbet, men jeg kan hjælpe dig med en ny ansøgning.'],
  ['sv', 'Du kan inte överklaga när tiden har gått ut, men jag kan hjälpa dig med en ny ansökan.'],
  ['other', 'Sie können nicht mehr klagen, wenn die Frist abgelaufen ist, aber ich helfe Ihnen gern.'],
  ['other', 'Ви не можете подати скаргу після закінчення терміну.'],
])('%s is taken for none of ours', (language, text) => {
  for (const wanted of ['nb', 'nn', 'en']) expect(readLanguage(text, wanted)).toEqual({ is: 'another', language });
});

test('what is right in both forms of Norwegian tells neither, but is not English', () => {
  const text = 'Du kan klage på vedtaket til kommunen.';
  expect(['nb', 'nn', 'en'].map((wanted) => readLanguage(text, wanted).is)).toEqual([
    'too-short',
    'too-short',
    'another',
  ]);
});

test.each([
  ['bokmål and nynorsk', `${NB} ${NN}`],
  ['bokmål and English', `${NB} ${EN}`],
  ['a language of which nothing is known', 'hujambo rafiki yangu karibu tena '.repeat(5)],
])('a text in %s is unclear', (_, text) => {
  expect(readLanguage(text, 'nb')).toEqual({ is: 'unclear' });
});

test('no text is in two languages', () => {
  const words = fc.constantFrom(...`${NB} ${NN} ${EN} « » " \` constructor __proto__`.split(' '));
  fc.assert(
    fc.property(fc.array(words, { maxLength: 30 }), (text) => {
      const matches = ['nb', 'nn', 'en'].filter((wanted) => readLanguage(text.join(' '), wanted).is === 'wanted');
      return matches.length <= 1;
    }),
    { seed: 1, numRuns: 500 },
  );
});
