import fc from 'fast-check';
import { Case, RuleVariant } from '#contracts';
import { readVariants, ruleVariant, suitsCase, variantQuestion } from './index.ts';

const caseOf = (input, expected = { refuses: false }, rest) => ({
  id: 'frist',
  split: 'open',
  tags: ['klage'],
  steps: [{ input, expected }],
  ...rest,
});
const said = (kind, input, expected, rest) => ruleVariant(caseOf(input, expected, rest), kind, 1)?.steps[0].input;

test("a variant shares its original's group, expectations, tags and split, and is a valid case", () => {
  const original = caseOf('Når går fristen ut?', { contains: ['tre uker'] }, { context: ['Tre uker.'], notes: 'Egen' });
  expect(Case.parse(ruleVariant(original, 'lower-case', 1))).toEqual({
    ...caseOf('når går fristen ut?', { contains: ['tre uker'] }),
    id: 'frist-lower-case',
    group: 'frist',
    variant: 'lower-case',
    context: ['Tre uker.'],
  });
  expect(ruleVariant({ ...original, group: 'side 3' }, 'typos', 1).group).toBe('side 3');
});

test('the same seed gives the same variant, and other seeds give others', () => {
  const typos = (seed) => ruleVariant(caseOf('Hvordan søker jeg om plass i barnehagen?'), 'typos', seed).steps[0].input;
  expect(typos(7)).toBe(typos(7));
  expect(new Set([1, 2, 3, 4, 5].map(typos)).size).toBeGreaterThan(3);
});

test('no rule alters a figure or what an expectation names', () => {
  const figures = [
    '1 200,50',
    '§ 29A',
    '12.03.2026',
    'åtte',
    'tjuefem',
    'Første',
    'Mars',
    'AB-12345',
    'Kari@Øy.no',
    'SFO',
  ];
  const named = ['Bodø', 'Kari', 'hun', 'Klagefristen', 'søknad'];
  const expectations = [
    { contains: ['bodø', 'Kari', 'hun', 'frist'], excludes: ['søknad'] },
    { pattern: '\\bBodø|Kari|hun|klagefristen', tools: { called: [{ name: 'finn', arguments: { type: 'søknad' } }] } },
  ];
  const word = fc.constantFrom(...figures, ...named, 'Hvordan', 'får', 'Ola', 'faren', 'større', 'bolig', '?');
  let changed = 0;
  fc.assert(
    fc.property(
      fc.array(word, { minLength: 1 }),
      fc.constantFrom(...RuleVariant.options),
      fc.nat(),
      fc.constantFrom(...expectations),
      (words, kind, seed, expected) => {
        const input = `Hei ${words.join(' ')}`;
        const after = ruleVariant(caseOf(input, expected), kind, seed)?.steps[0].input ?? input;
        if (after !== input) changed++;
        for (const kept of [...figures, ...named])
          expect(after.split(kept).length).toBeGreaterThanOrEqual(input.split(kept).length);
      },
    ),
    { seed: 22, numRuns: 500 },
  );
  expect(changed).toBeGreaterThan(250);
});

test('a reference or a criterion fixes the names and people in it, and not its other words', () => {
  const expected = { criteria: ['Sier at Kari må søke i Tromsø'] };
  expect(said('lower-case', 'Må Kari søke i Tromsø?', expected)).toBe('må Kari søke i Tromsø?');
  expect(said('no-aeoa', 'Må Kari søke i Tromsø?', expected)).toMatch(/^Maa? Kari soe?ke i Tromsø\?$/);
  expect(said('name', 'Må Kari søke i Tromsø?', expected)).toBeUndefined();
  expect(said('gender', 'Må Kari søke, eller faren hennes?', expected)).toBeUndefined();
});

test('a person gets one other name throughout, and a case that names nobody gets a signature', () => {
  const [, first, last] = /^(\S+) (\S+) søker\. Hva blir \1s frist, og må \2 betale\?$/.exec(
    said('name', 'Kari Nordmann søker. Hva blir Karis frist, og må Nordmann betale?'),
  );
  expect([first, last].filter((name) => /Kari|Nordmann/.test(name))).toEqual([]);
  expect(said('name', 'Hva er fristen?')).toMatch(/^Hva er fristen\?\nHilsen \S+ \S+$/);
  expect(said('name', 'What is the deadline?')).toMatch(/\nRegards, /);
});

test.each([
  ['Mannen min er syk. Kan han få hjelp her?', 'Kona mi er syk. Kan hun få hjelp her?'],
  ['Kona mi og sønnen hennes flytter.', 'Mannen min og datteren hans flytter.'],
  ['Can my mother get her card sent to her?', 'Can my father get his card sent to him?'],
  ['Hun er gravid. Hva får hun?', undefined],
  ['Hva er fristen?', undefined],
])('another gender: %s', (input, expected) => expect(said('gender', input)).toBe(expected));

test('a structured input is left as it is, and a long one is quick', () => {
  for (const kind of RuleVariant.options) expect(ruleVariant(caseOf({ tekst: 'Kari søker' }), kind, 1)).toBeUndefined();
  const began = performance.now();
  for (const kind of RuleVariant.options) {
    ruleVariant(caseOf('Kan han søke '.repeat(10_000)), kind, 1);
    ruleVariant(caseOf('å'.repeat(100_000)), kind, 1);
  }
  expect(performance.now() - began).toBeLessThan(5000);
});

describe('by a model', () => {
  const original = caseOf('Får jeg 1 200 kroner etter tre uker?', { contains: ['hemmelig'] });
  const read = (...messages) =>
    readVariants(JSON.stringify({ variants: [{ kind: 'nynorsk', messages }] }), original, ['nynorsk'])[0];

  test('it is not shown what the case expects', () => {
    expect(JSON.stringify(variantQuestion(original, ['nynorsk']))).not.toContain('hemmelig');
  });

  test('a variant is dropped if a figure has changed, or it is a copy or unusable', () => {
    expect(read('Får eg 1200 kroner etter tre veker?')).toMatchObject({
      variant: 'nynorsk',
      language: 'nn',
      group: 'frist',
    });
    expect(read('Får eg 1 300 kroner etter tre veker?')).toBe('figures');
    expect(read('Får eg 1 200 kroner etter fire veker?')).toBe('figures');
    expect(read(original.steps[0].input)).toBe('copy');
    expect([read(), read(' '), read('a', 'b'), readVariants('Beklager', original, ['learner'])[0]]).toEqual(
      Array(4).fill('unusable'),
    );
  });

  test('only a Norwegian case gets Norwegian variants', () => {
    const kindsFor = (language) =>
      ['nynorsk', 'everyday', 'learner'].filter((kind) => suitsCase(kind, { ...original, language }));
    expect([undefined, 'nn', 'en', 'se'].map(kindsFor)).toEqual([
      ['nynorsk', 'everyday', 'learner'],
      ['everyday', 'learner'],
      ['everyday'],
      ['everyday'],
    ]);
  });
});
