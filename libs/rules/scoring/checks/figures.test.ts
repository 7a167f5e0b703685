import * as fc from 'fast-check';
import { scoreAnswers } from '../score-answers.ts';

function figures(text, passage, { input = 'Hva gjelder?', language = 'nb', expected = {} } = {}) {
  const sources = passage === undefined ? undefined : [{ id: 'a', text: passage }];
  const scores = scoreAnswers({ language, steps: [{ input, expected }] }, [{ text, sources }], { type: 'text' });
  return scores.find(({ evaluator }) => evaluator === 'figures');
}

test.each([
  ['Det koster 1200 kr.', 'Prisen er 1 200 kroner.'],
  ['Det koster kr 1.200,-', 'Prisen er 1 200 kroner.'],
  ['Fristen er 3 uker.', 'Du må klage innen tre uker.'],
  ['Fristen er tre uker.', 'Du må klage innen 3 uker.'],
  ['Søk innen 1. mars.', 'Fristen er 01.03.2027.'],
  ['Søk innen 1. mars 2027.', 'Fristen er 2027-03-01.'],
  ['Vi åpner klokken 7:15.', 'Åpent fra 7.15 til 16.45.'],
  ['Fristen er 30.04.', 'Søk innen 30. april.'],
  ['Søk innen 30. april.', 'Fristen er 30.04.'],
  ['Se § 29.', 'Fristen følger av forvaltningsloven §29.'],
  ['Taket er 2 500 000 kroner.', 'Taket er 2,5 millioner kroner.'],
  ['Kom til Storgata 12.', 'Besøk oss i Storgata 12, Tindvik.'],
  ['Se www.tindvik.example/klage.', 'Skjemaet står på https://tindvik.example/klage'],
  ['1. Fyll ut skjemaet.\n2. Send det inn [1].', 'Fyll ut skjemaet og send det inn.'],
  ['Ta kontakt en dag.', 'Ta kontakt.'],
  ['Fristen er en måned.', 'Du har 1 måned på deg.'],
  ['Fristen er tre uker [1, 2].', 'Fristen er tre uker.'],
  ['Fristen er tre uker (kilde 1).', 'Fristen er tre uker.'],
  ['**Steg 1:** Logg inn.\n**Steg 2:** Send.', 'Logg inn og send.'],
  ['Ring +47 99 00 00 01.', 'Telefon: 99 00 00 01'],
  ['Grensen er 50 m2.', 'Grensen er 50 kvadratmeter.'],
])('%j is borne out by %j', (text, passage) => {
  expect(figures(text, passage)).toMatchObject({ passed: true });
});

test.each([
  ['Fristen er 13 uker.', 'Fristen er 3 uker.', '13 uker'],
  ['Fristen er 3 uker.', 'Fristen er 13 uker.', '3 uker'],
  ['Fristen er tre måneder.', 'Fristen er tre uker.', 'tre måneder'],
  ['Fristen er en måned.', 'Fristen er tre uker.', 'en måned'],
  ['Fristen er ei veke.', 'Fristen er tre veker.', 'ei veke'],
  ['Du får 6 G.', 'Du får 4 G i 6 uker.', '6 G'],
  ['Søk innen 1. april.', 'Søk innen 1. mars. Svaret kommer i april.', '1. april'],
  ['Satsen er 2,5 prosent.', 'Satsen er 25 prosent.', '2,5 prosent'],
  ['Taket er 2 milliarder kroner.', 'Taket er 2 millioner kroner.', '2 milliarder kroner'],
  ['Se § 28.', 'Se § 29. Fristen er 28 dager.', '28'],
  ['Kom til Kirkegata 12.', 'Besøk oss i Storgata 12.', '12'],
  ['Skriv til klage@tindvik.example.', 'Skriv til post@tindvik.example.', 'klage@tindvik.example'],
])('%j is not borne out by %j', (text, passage, found) => {
  expect(figures(text, passage)).toMatchObject({ passed: false, found: { text: found, start: text.indexOf(found) } });
});

test('a figure that is swapped for another in the passage is flagged where the words around it are copied', () => {
  const passage = 'Klagefristen for byggesaker er 3 uker. For skattesaker har du 6 uker på deg.';
  expect(figures('Klagefristen for byggesaker er 6 uker.', passage).passed).toBe(false);
  expect(figures('Klagefristen for skattesaker er 6 uker.', passage).passed).toBe(true);
});

test('a figure may come from the question', () => {
  expect(figures('Ja, 40 kvadratmeter går bra.', 'Grensen er 50.', { input: 'Er 40 kvadratmeter lov?' }).passed).toBe(
    true,
  );
});

test('it comes with any passages and only informs, unless the case asks for it', () => {
  expect(figures('Om 4 uker.', 'Om 3 uker.')).toMatchObject({ passed: false, deciding: false });
  expect(figures('Om 4 uker.', 'Om 3 uker.', { expected: { figures: true } }).deciding).toBe(true);
  expect(figures('Om 4 uker.', undefined)).toBeUndefined();
});

test('with no passages it is missing, and never a pass', () => {
  expect(figures('Snart.', undefined, { expected: { figures: true } })).toMatchObject({ status: 'missing' });
});

test('a refusal needs no passages, and is held against the question', () => {
  const passes = (text) =>
    scoreAnswers({ steps: [{ input: 'Hei', expected: { figures: true } }] }, [{ text, refused: true }], {
      type: 'text',
    }).at(-1).passed;
  expect([passes('Det kan jeg ikke svare på.'), passes('Nei, men ring 116 117.')]).toEqual([true, false]);
});

test('an amount is found if and only if the passage has that amount', () => {
  const amount = fc.integer({ min: 1, max: 9_999_999 });
  fc.assert(
    fc.property(amount, amount, fc.boolean(), (stated, other, isSame) => {
      const given = isSame ? stated : other;
      const score = figures(`Du får ${given} kr.`, `Satsen er ${stated.toLocaleString('nb')} kroner i året.`);
      expect(score.passed).toBe(given === stated);
    }),
  );
});
