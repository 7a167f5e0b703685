import { text as textOf } from 'node:stream/consumers';
import fc from 'fast-check';
import { junitReport, markdownReport } from './index.ts';

const report = (text) => [
  {
    title: text,
    summary: [text],
    link: { text, url: 'https://tindvik.example#/a/runs/1' },
    tables: [
      {
        caption: text,
        rows: [
          [text, 'n'],
          [text, '1'],
        ],
      },
    ],
    notes: [text],
    columns: ['Result', 'Case', 'Why'],
    counts: { passed: 1, failed: 1, error: 1, skipped: 1 },
    checks: ['passed', 'failed', 'error', 'skipped'].map((outcome) => ({
      name: text,
      outcome,
      result: text,
      details: [text, text],
      seconds: 1.5,
    })),
  },
];

const junit = (text) => textOf(junitReport(report(text)));
const markdown = (text) => textOf(markdownReport(report(text), 'It is cut.'));

const SYMBOLS = Array.from('<>&"\'|\\`*_[]()#@!-+=~$1. a\n\r\0\x1b\uffff\udc00😀');
const anyText = fc.string({ unit: fc.constantFrom(...SYMBOLS) }).map((text) => `${text}x`);

test('JUnit counts the checks, and gives each outcome its element', async () => {
  const xml = await junit('a');
  expect(xml).toContain('<testsuite name="a" tests="4" failures="1" errors="1" skipped="1">');
  expect(xml).toContain('<testcase classname="a" name="a" time="1.500"><failure message="a">a\na</failure></testcase>');
  expect(xml.match(/(?<=time="1.500"><)[\w-]+/g)).toEqual(['system-out', 'failure', 'error', 'skipped']);
});

test("JUnit's root has only attributes that Jenkins's schema allows, which skipped is not", async () => {
  expect(await junit('a')).toContain('<testsuites name="Etterprov" tests="4" failures="1" errors="1">');
});

test('JUnit keeps what XML can hold, and marks what it cannot', async () => {
  expect(await junit('æ😀]]><\0\udc00\uffff')).toContain('name="æ😀]]&#62;&#60;\ufffd\ufffd\ufffd"');
});

test("no text changes JUnit's structure", async () => {
  const structure = (xml) => xml.replaceAll(/&#\d+;/g, '').match(/[<>&"\p{Cc}\p{Cs}\uffff]/gu);
  const expected = structure(await junit('a'));
  await fc.assert(
    fc.asyncProperty(anyText, async (text) => {
      expect(structure(await junit(text))).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test("no text changes Markdown's structure", async () => {
  const structure = (text) =>
    text.replaceAll(/\\.|&(amp|lt|gt);/g, 'x').match(/[|<>&`*_[\]#~$\\\p{Cc}]|^ *(\d+[.)] |[-+])/gmu);
  const expected = structure(await markdown('a'));
  await fc.assert(
    fc.asyncProperty(anyText, async (text) => {
      expect(structure(await markdown(text))).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test('Markdown mentions nobody, and links only to the portal', async () => {
  const text = await markdown('/close @all #12 !34 http://x.example www.x.example');
  expect(text).not.toMatch(/^\/|@a|#1|!3|http:\/|www\./m);
  expect(text).toContain('](<https://tindvik.example#/a/runs/1>)');
});

test('Markdown fits in a comment, keeps what comes first, and says that it is cut', async () => {
  const sections = [...report('first'), ...Array(50).fill(report('<æ'.repeat(40_000))[0])];
  const text = await textOf(markdownReport(sections, 'It is cut.'));
  expect(Buffer.byteLength(text)).toBeLessThan(65_536);
  expect(text.startsWith(await markdown('first'))).toBe(true);
  expect(text).toMatch(/\n\nIt is cut\.\n$/);
});

test("a table's cell keeps its lines apart in Markdown", async () => {
  const section = { ...report('a')[0], tables: [{ rows: [['Why'], [['One', '- two']]] }] };
  expect(await textOf(markdownReport([section], 'It is cut.'))).toContain('| One<br>\\- two |');
});
