import Papa from 'papaparse';
import type { Language } from '#i18n';
import type { Cell, Sheet } from './sheet.ts';

/** As Excel expects them where the language is spoken. */
const MARKS: Record<Language, { separator: string; decimal: string }> = {
  en: { separator: ',', decimal: '.' },
  nb: { separator: ';', decimal: ',' },
};

/** Without it, Excel reads the file as Windows-1252. */
const BYTE_ORDER_MARK = '\ufeff';

/** A formula, also after spaces or invisible characters. Papa Parse's own pattern misses a cell of several lines. */
const FORMULA = /^(?:[\t\r]|[\s\p{Cc}\p{Cf}]*[=+\-@])/u;

/** Papa Parse sets itself up anew for each call, so it is given rows of about this many characters at a time. */
const BATCH = 32_000;

export async function* csvOf({ columns, rows }: Sheet, language: Language): AsyncGenerator<string> {
  const { separator, decimal } = MARKS[language];
  const textOf = (cell: Cell = ''): string => (typeof cell === 'number' ? String(cell).replace('.', decimal) : cell);
  const lines = (table: string[][]): string =>
    `${Papa.unparse(table, { delimiter: separator, escapeFormulae: FORMULA })}\r\n`;

  yield BYTE_ORDER_MARK + lines([columns.map(({ heading }) => heading)]);
  const batch: string[][] = [];
  let characters = 0;
  for await (const row of rows) {
    const texts = row.map(textOf);
    batch.push(texts);
    characters += texts.reduce((sum, text) => sum + text.length + 1, 0);
    if (characters < BATCH) continue;
    yield lines(batch.splice(0));
    characters = 0;
  }
  if (batch.length > 0) yield lines(batch);
}
