import fc from 'fast-check';
import Papa from 'papaparse';
import { DEFAULT_LIMITS } from '#contracts';
import { readLabels } from './labels.ts';

const read = (text, filename = 'a.csv') => readLabels(Buffer.from(text), filename, DEFAULT_LIMITS);

test('reads Norwegian headings and words under a title, and passes over other columns and rows with no label', async () => {
  const text =
    'Vår gjennomgang\nTesttilfelle;Gjentakelse;Svar;Merking\na;2;"Ja; kanskje";Ikke bestått\nb;1;Nei;\nc;;Tja;vet ikke\n';
  expect(await read(text)).toEqual([
    { row: 3, case: 'a', repetition: 2, verdict: 'fail' },
    { row: 5, case: 'c', verdict: 'unsure' },
  ]);
});

test.each([
  ['case,outcome\na,pass', 'review.file.no-columns'],
  ['case,label\na,', 'review.file.no-labels'],
  ['case,id,label\na,b,pass', 'review.file.column-twice'],
  ['case,label\na,good', 'review.file.not-a-label'],
  ['case,label\na,-1', 'review.file.not-a-label'],
  ['case,label\na,1.', 'review.file.not-a-label'],
  ['case,label\n,pass', 'review.file.no-case'],
  ['case,repetition,label\na,0,pass', 'review.file.not-a-repetition'],
  ['case,label\na,pass,fail', 'files.too-many-cells'],
  ['case,label\n"a,pass\nb,fail', 'files.broken-quotes'],
])('refuses %j', async (text, code) => {
  await expect(read(text)).rejects.toMatchObject({ code: 'invalid-labels', reasons: [{ code }] });
});

test('refuses a file that is not what its name says', async () => {
  await expect(read('case,label', 'a.xlsx')).rejects.toMatchObject({ reasons: [{ code: 'files.not-a-workbook' }] });
  await expect(read('case,label', 'a.pdf')).rejects.toMatchObject({ reasons: [{ code: 'files.unknown-format' }] });
});

test('gives back any labels that were written, with any separator', () => {
  const label = fc.record({
    case: fc.stringMatching(/^[a-zæ][a-zø ,;"]{0,8}[a-zå]$/),
    verdict: fc.constantFrom('pass', 'fail', 'unsure'),
  });
  const written = fc.asyncProperty(
    fc.array(label, { minLength: 1 }),
    fc.constantFrom(',', ';', '\t'),
    async (labels, delimiter) => {
      const text = Papa.unparse([['case', 'label'], ...labels.map((each) => [each.case, each.verdict])], { delimiter });
      expect(await read(`\uFEFF${text}`)).toMatchObject(labels);
    },
  );
  return fc.assert(written, { seed: 7, numRuns: 50 });
});
