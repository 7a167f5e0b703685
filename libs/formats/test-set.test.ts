import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { stringify } from 'yaml';
import { DEFAULT_LIMITS, EtterprovError } from '#contracts';
import { slowTest } from '../../test/support/exhaustive.ts';
import { read, readTestSet, reasonsFor, readCases } from './reading.test-support.ts';

const WRITERS = {
  yaml: (cases) => stringify({ cases }),
  json: (cases) => JSON.stringify({ cases }, null, 2),
  jsonl: (cases) => cases.map((one) => JSON.stringify(one)).join('\n'),
  csv: (cases) => Papa.unparse(cases),
};
const FORMATS = Object.keys(WRITERS);
const numbered = (count) =>
  Array.from({ length: count }, (_, i) => ({ id: `c${i}`, input: `Spørsmål ${i},\n"ja"?`, expected: `svar ${i}` }));

describe.each(FORMATS)('%s', (format) => {
  const write = WRITERS[format];

  slowTest('a long file is read whole and in order', async () => {
    expect(await read(write(numbered(3000)), format)).toEqual(await readCases(numbered(3000), DEFAULT_LIMITS));
  });

  test.each(['', ' \n\n'])('an empty file is refused', async (text) => {
    expect(await reasonsFor(text, format)).toEqual([{ code: 'files.no-cases' }]);
  });

  test('a code fence around the whole file is passed over', async () => {
    const text = write(numbered(3));
    expect(await read(`\`\`\`${format}\n${text}\n\`\`\`\n`, format)).toEqual(await read(text, format));
  });

  test.each(['\r\n', '\r'])('lines may end in %j', async (end) => {
    const text = write(numbered(3)).replaceAll('\r', '');
    expect(await read(text.replaceAll('\n', end), format)).toEqual(await read(text, format));
  });

  test.each([
    ['utf-8', true],
    ['utf-16le', true],
    ['utf-16be', true],
    ['utf-16le', false],
    ['windows-1252', false],
  ])('%s is read, with a byte order mark: %s', async (encoding, addBOM) => {
    const input = 'Koster «blåbær» 5 € – eller mer?';
    const [only] = await read(iconv.encode(write([{ input, expected: 'ja' }]), encoding, { addBOM }), format);
    expect(only.steps[0].input).toBe(input);
  });

  test('one case too many is refused, naming the limit', async () => {
    expect(await read(write(numbered(3)), format, { cases: 3 })).toHaveLength(3);
    await expect(read(write(numbered(4)), format, { cases: 3 })).rejects.toMatchObject({
      code: 'limit-exceeded',
      params: { limit: 'cases', max: 3 },
    });
  });

  test('a case that is too large is refused at its place', async () => {
    const text = write([...numbered(1), { id: 'stor', input: 'x'.repeat(600), expected: 'ja' }]);
    const at = { yaml: { line: 7 }, json: { line: 8 }, jsonl: { line: 2 }, csv: { row: 3 } }[format];
    expect(await reasonsFor(text, format, { caseBytes: 500 })).toMatchObject([
      { code: 'input.limit', params: { limit: 'caseBytes', max: 500 }, at },
    ]);
  });

  test('a damaged file is read or refused, and never crashes the reader', async () => {
    const text = write(numbered(5));
    const damage = fc.tuple(
      fc.nat(text.length),
      fc.nat(4),
      fc.constantFrom('', ...'"\'{}[],:-&*!|#?\\\n\t '.split('')),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(damage, { maxLength: 3 }), async (edits) => {
        const damaged = edits.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), text);
        const result = await read(damaged, format).catch((error) => error);
        return result instanceof EtterprovError ? result.reasons.length > 0 : result.length > 0;
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('round trips', () => {
  const awkward = fc.constantFrom(
    '0301',
    '1.10',
    'no',
    'true',
    'null',
    '~',
    'a: b',
    '- x',
    '"',
    ',',
    ';',
    '\\',
    '#',
    ']',
  );
  const line = fc
    .array(fc.oneof(awkward, fc.string({ unit: 'grapheme', maxLength: 6 })), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join('').trim())
    .filter(Boolean);
  const several = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
  const text = several(line).map((lines) => lines.join('\n'));
  const sets = (step, most) =>
    fc.uniqueArray(
      fc.record({
        id: line,
        split: fc.constantFrom('open', 'holdout'),
        tags: fc.subarray(['klage', 'år 2024', '007']),
        steps: fc.array(step, { minLength: 1, maxLength: most }),
      }),
      { minLength: 1, maxLength: 6, selector: ({ id }) => id },
    );

  test.each(['yaml', 'json', 'jsonl'])('stored cases come back unchanged from %s', async (format) => {
    const fields = fc.record({ value: fc.oneof(line, fc.integer(), fc.boolean(), several(fc.nat())) });
    const expected = fc.record(
      { equals: several(text), criteria: several(line), refuses: fc.boolean(), fields },
      { requiredKeys: ['equals'] },
    );
    await fc.assert(
      fc.asyncProperty(sets(fc.record({ input: fc.oneof(text, fields), expected }), 3), async (cases) => {
        expect(await read(WRITERS[format](cases), format)).toEqual(cases);
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  test.each([',', ';', '\t'])('cases come back unchanged from a table separated by %j', async (delimiter) => {
    const expected = fc.record({ equals: fc.tuple(text), contains: several(line), reference: text });
    await fc.assert(
      fc.asyncProperty(sets(fc.record({ input: text, expected }), 1), async (cases) => {
        const rows = cases.map(({ id, split, tags, steps: [{ input, expected }] }) => ({
          id,
          split,
          tags: tags.join(', '),
          input,
          expected: expected.equals[0],
          contains: expected.contains.join('\n'),
          reference: expected.reference,
        }));
        expect(await read(Papa.unparse(rows, { delimiter }), 'csv')).toEqual(cases);
      }),
      { seed: 3, numRuns: 60 },
    );
  });
});

test('a file that mixes UTF-8 and Windows-1252 is refused where a prohibition is garbled', async () => {
  const file = Buffer.concat([
    Buffer.from('input,excludes\nHvor?,på nett\n', 'latin1'),
    Buffer.from('Når?,ett år\n', 'utf8'),
  ]);
  expect(await reasonsFor(file, 'csv')).toMatchObject([
    { code: 'files.garbled', at: { row: 3, column: expect.anything() } },
  ]);
});

test.each(['utf-8', 'windows-1252'])('in %s, an å that comes only at the very end is read', async (encoding) => {
  const text = `input,expected\n${`${'Hva er fristen? '.repeat(100)},tre uker\n`.repeat(300)}Hvor,på`;
  expect((await read(iconv.encode(text, encoding), 'csv')).at(-1).steps[0].expected.equals).toEqual(['på']);
});

test('a long cell keeps its letters and line ends', async () => {
  const input = 'blå\n😀'.repeat(40_001);
  for (const encoding of ['utf-8', 'utf-16le']) {
    const file = iconv.encode(`input,expected\r\n"${input.replaceAll('\n', ' \r\n')}",ja`, encoding, { addBOM: true });
    expect((await read(file, 'csv'))[0].steps[0].input).toBe(input.replaceAll('\n', ' \n'));
  }
});

test.each(['cases.docx', 'cases', ''])('the name %j is refused, with the endings that are accepted', async (name) => {
  await expect(readTestSet(Buffer.from('input,expected\na,b'), name, DEFAULT_LIMITS)).rejects.toMatchObject({
    code: 'invalid-test-set',
    reasons: [{ code: 'files.unknown-format', params: { endings: expect.stringContaining('.csv') } }],
  });
});

test('an ending is read without regard to case', async () => {
  expect(await read('input\texpected\na\tb', 'TSV')).toHaveLength(1);
});

test('a workbook that was renamed is refused as not being text', async () => {
  const zip = Buffer.from('PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0[Content_Types].xml', 'latin1');
  expect(await reasonsFor(zip, 'csv')).toEqual([{ code: 'files.not-text' }]);
});

test('a file that is too large is refused, naming the limit', async () => {
  await expect(read('input,expected\na,b', 'csv', { fileBytes: 10 })).rejects.toMatchObject({
    code: 'limit-exceeded',
    params: { limit: 'fileBytes', max: 10 },
  });
});
