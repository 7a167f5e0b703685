// NorQuAD is by Ivanova et al. (NoDaLiDa 2023, CC0), with passages from Wikipedia.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { diffArrays } from 'diff';
import { DEFAULT_LIMITS } from '#contracts';
import { readProse } from '#formats';
import { DATA } from '../reference/open-qa.ts';
import { scratchFolder } from '../support/databases.ts';
import { savedAs } from './libreoffice.ts';

const wordsIn = (texts) =>
  texts
    .join(' ')
    .normalize()
    .replace(/[\u00ad\u200b]/g, '')
    .trim()
    .split(/\s+/);

async function readBack(paragraphs, format) {
  const prose = await readProse(
    savedAs(scratchFolder(), paragraphs, format),
    `a.${format.split(':')[0]}`,
    DEFAULT_LIMITS,
  );
  return wordsIn(prose.passages.map(({ text }) => text));
}

(DATA ? describe : describe.skip)("NorQuAD's passages, saved by LibreOffice", () => {
  let paragraphs;
  beforeAll(() => {
    const { data } = JSON.parse(readFileSync(join(DATA, 'norquad', 'wiki_test_dataset_flattened.json'), 'utf8'));
    const passages = new Set(data.flatMap((each) => each.paragraphs).map(({ context }) => context));
    paragraphs = [...passages].flatMap((passage) => passage.split('\n')).filter((line) => line.trim());
  });

  test('come out of Word word for word', async () => {
    expect(await readBack(paragraphs, 'docx')).toEqual(wordsIn(paragraphs));
  });

  test('come out of a hyphenated PDF with every letter, and all but a few words as they were written', async () => {
    const [written, read] = [wordsIn(paragraphs), await readBack(paragraphs, 'pdf')];
    const changed = diffArrays(written, read).flatMap(({ removed, value }) => (removed ? value : []));
    expect(written).toHaveLength(31_394);
    expect(changed.length).toBeLessThanOrEqual(12);
    const letters = (words) => words.join('').replaceAll('-', '');
    expect(letters(read) === letters(written)).toBe(true);
  });
});

test('a PDF that LibreOffice has locked is refused as locked', async () => {
  const options = {
    EncryptFile: { type: 'boolean', value: true },
    DocumentOpenPassword: { type: 'string', value: 'x' },
  };
  await expect(readBack(['Hei'], `pdf:writer_pdf_Export:${JSON.stringify(options)}`)).rejects.toMatchObject({
    reasons: [{ code: 'documents.unreadable.locked' }],
  });
});
