import fc from 'fast-check';
import { DEFAULT_LIMITS } from '#contracts';
import { readProse } from '#formats';
import { docxOf, paragraph, pdfOf, WITH_PASSWORD } from './files.ts';

const read = (name, content, limits) => readProse(Buffer.from(content), name, { ...DEFAULT_LIMITS, ...limits });
const textOf = async (...file) => (await read(...file)).passages.map(({ text }) => text).join('\n\n');
const causeOf = (...file) =>
  read(...file).catch(({ reasons, params }) => reasons[0]?.code.split('.').at(-1) ?? params.limit);

test.each([
  ['en klage-', 'frist på', 'en klagefrist på'],
  ['barne-', 'og ungdomsskole', 'barne- og ungdomsskole'],
  ['et NAV-', 'kontor', 'et NAV-kontor'],
  ['i Nord-', 'Norge', 'i Nord-Norge'],
  ['på 1800-', 'tallet', 'på 1800-tallet'],
  ['send e-', 'post', 'send e-post'],
  ['et buss-', 'stopp', 'et busstopp'],
  ['en dialog er en dial-', 'og', 'en dialog er en dialog'],
  ['en jeg-person er en jeg-', 'person', 'en jeg-person er en jeg-person'],
  ['frist -', 'tre uker', 'frist - tre uker'],
  ['en kulturell, kultu -', 'rell dag', 'en kulturell, kulturell dag'],
  ['Særlig blå', 'ørret', 'Særlig blå ørret'],
])('in a PDF, the line %j and the next, %j, are read as %j', async (line, next, whole) => {
  expect(await textOf('a.pdf', pdfOf([[line, next]]))).toBe(whole);
});

test('a word that is divided over a page break is whole, with no header or page number in it', async () => {
  const page = (n, ...lines) => ['Tindvik kommune', '', ...lines, '', `Side ${n} av 3`];
  const pages = [page(1, 'Det koster 100 kr.', 'Du har en klage-'), page(2, 'frist.', 'Den er kort.'), page(3, '', '')];
  expect(await read('a.pdf', pdfOf(pages))).toMatchObject({
    pages: 3,
    blankPages: 1,
    passages: [{ page: 1, text: 'Det koster 100 kr. Du har en klagefrist. Den er kort.' }],
  });
});

test("a table's row stays on one line, in Word, HTML and Markdown", async () => {
  const cell = (text) => `<w:tc>${paragraph(text)}</w:tc>`;
  const row = (...cells) => `<w:tr>${cells.map(cell).join('')}</w:tr>`;
  const files = {
    'a.docx': await docxOf(`${paragraph('Priser')}<w:tbl>${row('Båt', 'Pris')}${row('Liten', '1 200')}</w:tbl>`),
    'a.html': '<h1>Priser</h1><table><tr><th>B&aring;t<th>Pris<tr><td>Liten<td>1&nbsp;200</table>',
    'a.md': '# Priser\n\n| Båt | Pris |\n|---|---|\n| **Liten** | 1 200 |',
  };
  for (const file of Object.entries(files)) expect(await textOf(...file)).toBe('Priser\n\nBåt | Pris\nLiten | 1 200');
});

test('a page gives its main part as it reads, and a footnote does not join the number before it', async () => {
  const main = '<p>Se <a href="/x">skje&shy;maet</a>: <del>90</del> 100<sup>1</sup> kr<script>x()</script></p>';
  expect(await textOf('a.html', `<p>Meny</p><main>${main}</main>`)).toBe('Se skjemaet: 100^1 kr');
});

test('a file that cannot be read is refused with the cause', async () => {
  const compound = Buffer.from('d0cf11e0a1b11ae1', 'hex');
  const [empty, swelling] = [await docxOf(''), await docxOf(paragraph('a'.repeat(9000)))];
  const causes = await Promise.all([
    causeOf('a.pdf', pdfOf([[], []])),
    causeOf('a.pdf', pdfOf([['Hei']], WITH_PASSWORD)),
    causeOf('a.docx', Buffer.concat([compound, Buffer.from('EncryptedPackage', 'utf16le')])),
    causeOf('a.doc', compound),
    causeOf('a.pdf', 'Hei'),
    causeOf('a.docx', 'Hei'),
    causeOf('a.docx', empty),
    causeOf('a.txt', ''),
    causeOf('a.txt', empty),
    causeOf('a.odt', 'Hei'),
    causeOf('a.pdf', pdfOf([['En'], ['To']]), { documentPages: 1 }),
    causeOf('a.txt', 'For langt', { documentCharacters: 5 }),
    causeOf('a.docx', swelling, { fileBytes: 2000 }),
  ]);
  expect(causes.join(' ')).toBe(
    'scan locked locked old-word damaged damaged empty empty not-text type documentPages documentCharacters fileBytes',
  );
});

test('passages hold every letter of the text, in order, and none is very long', async () => {
  const piece = fc.constantFrom('Ord', 'blå', ' ', '. ', '\n', '\n\n', '😀', 'x'.repeat(900), 'ja og nei '.repeat(70));
  const letters = (text) => text.replace(/\s/g, '');
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 60, size: 'max' }), async (pieces) => {
      const text = `\ufeffStart ${pieces.join('')}`;
      const { passages } = await read('a.txt', text);
      expect(letters(passages.map((each) => each.text).join(''))).toBe(letters(text));
      expect(passages.filter((each) => each.text.length > 3100 || !each.text.isWellFormed())).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});
