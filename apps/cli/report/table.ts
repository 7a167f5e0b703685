import Table from 'cli-table3';
import type { Terminal } from '../terminal/terminal.ts';

const BORDERS = [
  'top',
  'bottom',
  'left',
  'right',
  'mid',
  'top-mid',
  'top-left',
  'top-right',
  'bottom-mid',
  'bottom-left',
  'bottom-right',
  'left-mid',
  'right-mid',
  'mid-mid',
];
const CHARS = { ...Object.fromEntries(BORDERS.map((name) => [name, ''])), middle: '   ' };

/** Sections that share their columns, each with a heading as its first row. The first columns are text, and the rest numbers. */
export function tableLines(terminal: Terminal, sections: string[][][], textColumns = 1): string[] {
  const table = new Table({ chars: CHARS, style: { border: [], 'padding-left': 0, 'padding-right': 0 } });
  for (const [heading = [], ...rows] of sections) {
    const bold = heading.map((cell) => terminal.styled('bold', cell));
    for (const row of [heading.map(() => ' '), bold, ...rows]) {
      table.push(row.map((content, column) => ({ content, hAlign: column < textColumns ? 'left' : 'right' }) as const));
    }
  }
  return table
    .toString()
    .split('\n')
    .map((line) => line.trimEnd());
}

/** One page of a list, with its heading as the first row. No line is broken, so that other programs can read them. */
export async function printPage(
  terminal: Terminal,
  rows: string[][],
  textColumns: number,
  nextCursor: string | null,
): Promise<void> {
  const [, ...lines] = tableLines(terminal, [rows], textColumns);
  await terminal.write(`${lines.join('\n')}\n`);
  if (nextCursor) terminal.note([terminal.text('cli.runs.more', { cursor: nextCursor })]);
}
