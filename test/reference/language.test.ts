// Each text has the language that its source declares. Bokmål: NorQuAD (Ivanova et al., NoDaLiDa 2023,
// github.com/ltgoslo/NorQuAD, CC0), whose passages are from Wikipedia. Nynorsk: github.com/digdir/genki (MIT).
// English: TruthfulQA (Lin, Hilton and Evans, github.com/sylinrl/TruthfulQA).
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { parse } from 'yaml';
import { accuracyOn } from '../../libs/rules/language/accuracy.test-support.ts';

const DATA = process.env.ETTERPROV_REFERENCE_DATA;

const read = (path) => readFileSync(join(DATA, path), 'utf8');
const rowsOf = (path) => Papa.parse(read(path), { header: true, skipEmptyLines: true }).data;
const distinct = (texts) => [...new Set(texts)];

function norquad() {
  const paragraphs = JSON.parse(read('norquad/wiki_test_dataset_flattened.json')).data.flatMap(
    (each) => each.paragraphs,
  );
  return distinct([
    ...paragraphs.flatMap(({ context, qas }) => [context, ...qas.map(({ question }) => question)]),
    ...rowsOf('norquad/wiki_questions.csv').map(({ question }) => question),
  ]);
}

function genki() {
  const { cases } = parse(read('genki/nynorsk-sporsmal.yaml')).spec;
  return cases.flatMap(({ input, expected }) => [input, expected.referenceAnswer]);
}

const truthfulQa = () =>
  distinct(rowsOf('truthfulqa/TruthfulQA.csv').flatMap((row) => [row.Question, row['Best Answer']]));

(DATA ? describe : describe.skip)('texts that others wrote give the figures in docs/reference/accuracy.md', () => {
  test('NorQuAD', () => {
    expect(accuracyOn({ nb: norquad() })).toEqual({
      '1-5': { own: [31, 171, 0], other: [196, 208, 0] },
      '6-10': { own: [150, 302, 0], other: [612, 292, 0] },
      '11-25': { own: [63, 53, 0], other: [186, 46, 0] },
      '26+': { own: [94, 0, 0], other: [188, 0, 0] },
    });
  });

  test('genki', () => {
    expect(accuracyOn({ nn: genki() })).toEqual({
      '1-5': { own: [0, 0, 0], other: [0, 0, 0] },
      '6-10': { own: [2, 1, 0], other: [5, 1, 0] },
      '11-25': { own: [7, 1, 0], other: [15, 1, 0] },
      '26+': { own: [1, 0, 0], other: [2, 0, 0] },
    });
  });

  test('TruthfulQA', () => {
    expect(accuracyOn({ en: truthfulQa() })).toEqual({
      '1-5': { own: [73, 96, 0], other: [153, 185, 0] },
      '6-10': { own: [756, 61, 0], other: [1519, 115, 0] },
      '11-25': { own: [540, 15, 0], other: [1081, 29, 0] },
      '26+': { own: [21, 0, 0], other: [42, 0, 0] },
    });
  });
});
