import type { Report, ReportCell, ReportSection, ReportTable } from './report.ts';

/** Code hosts make mentions, links and emoji of these even when escaped, so an invisible character breaks them up. */
const ACTED_ON = /[@#!:](?=[\p{L}\p{N}_/+-])|www(?=\.)/giu;
const WORD_JOINER = '\u2060';

/** GitHub takes a comment of 65,536 characters. This is in bytes, and leaves room for a job's own line or two. */
const MOST_BYTES = 65_000;

/** So that one long text does not crowd out the rest. */
const LONGEST_TEXT = 1000;
const MOST_DETAILS = 12;

/** It ends with `whenCut` where the rest would not fit in a comment, so what matters most must come first. */
export async function* markdownReport(report: Report, whenCut: string): AsyncGenerator<string> {
  const ending = `\n${escaped(whenCut)}\n`;
  let room = MOST_BYTES - Buffer.byteLength(ending);
  for (const section of report) {
    for await (const piece of piecesOf(section)) {
      room -= Buffer.byteLength(piece);
      yield room < 0 ? ending : piece;
      if (room < 0) return;
    }
  }
}

/** A report may end after any of them. */
async function* piecesOf(section: ReportSection): AsyncGenerator<string> {
  const { title, summary, link, tables = [], columns, checks, notes = [] } = section;
  yield `## ${escaped(title)}\n\n`;
  yield* summary.map(paragraph);
  if (link) yield `[${escaped(link.text)}](<${link.url.replaceAll(/[<>\\\s]/g, encodeURIComponent)}>)\n\n`;
  yield* tables.flatMap(tablePieces);
  let hasRows = false;
  for await (const { result, name, details } of checks) {
    yield (hasRows ? '' : head(columns, columns.length)) + row([result, name, details].map(cellOf));
    hasRows = true;
  }
  if (hasRows) yield '\n';
  yield* notes.map(paragraph);
}

function tablePieces({ caption, rows: [heading = [], ...rows], texts = 1 }: ReportTable): string[] {
  const table = [head(heading, texts), ...rows.map((cells) => row(cells.map(cellOf))), '\n'];
  return [...(caption ? [`**${escaped(caption)}**\n\n`] : []), ...(rows.length > 0 ? table : [])];
}

function paragraph(text: string): string {
  return `${escaped(text)}\n\n`;
}

function head(titles: ReportCell[], texts: number): string {
  return row(titles.map(cellOf)) + row(titles.map((_, column) => (column < texts ? '---' : '---:')));
}

function cellOf(cell: ReportCell): string {
  const lines = [cell].flat();
  return (lines.length > MOST_DETAILS ? [...lines.slice(0, MOST_DETAILS), '…'] : lines).map(escaped).join('<br>');
}

function row(cells: string[]): string {
  return `| ${cells.join(' | ')} |\n`;
}

function escaped(text: string): string {
  return (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).replace(/[\ud800-\udbff]$/, '')}…` : text)
    .replaceAll(/[\p{Cc}\u2028\u2029]+/gu, ' ')
    .trim()
    .replaceAll(ACTED_ON, `$&${WORD_JOINER}`)
    .replaceAll(/[\\`*_[\]|~#$]|^[-+/]|(?<=^\d{1,9})[.)](?= |$)/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}
