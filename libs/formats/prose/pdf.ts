import type { StructuredTextItem } from 'unpdf';
import { enforceLimit, type Limits } from '#contracts';
import { lineJoiner } from './line-ends.ts';
import { type Paragraph, type Read, unreadable } from './read.ts';

interface Line {
  text: string;
  page: number;
  /** From the foot of the page. */
  y: number;
  size: number;
}

/** A gap of this many font sizes is more than the space between a paragraph's lines. */
const PARAGRAPH_GAP = 1.6;
/** How many lines at each end of a page may be a running header or footer. */
const EDGE_LINES = 2;

export async function fromPdf(bytes: Uint8Array, limits: Limits): Promise<Read> {
  const { extractTextItems, getDocumentProxy } = await import('unpdf');
  // The library takes over the bytes that it is given.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((error: Error) => {
    throw error.name === 'PasswordException' ? unreadable('locked') : error;
  });
  try {
    enforceLimit(limits, 'documentPages', pdf.numPages);
    const pages: Line[][] = [];
    for (let page = 1; page <= pdf.numPages; page++)
      pages.push(linesOf((await extractTextItems(pdf, { pages: [page] })).items.flat(), page));
    const bodies = withoutRunningLines(pages);
    const blankPages = bodies.filter(({ length }) => length === 0).length;
    return { paragraphs: paragraphsOf(bodies.flat()), pages: pages.length, blankPages };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function linesOf(items: StructuredTextItem[], page: number): Line[] {
  const lines: Line[] = [];
  let open: Line | undefined;
  for (const { str, y, fontSize: size, hasEOL } of items) {
    // A raised figure is a footnote or a power, and must not join the number before it.
    if (open) open.text += size < open.size && y > open.y + 1 && /^\d/.test(str) ? `^${str}` : str;
    else if (str.trim()) lines.push((open = { text: str, page, y, size }));
    if (hasEOL) open = undefined;
  }
  return lines.map((line) => ({ ...line, text: line.text.trim() }));
}

/** A running line stands at the same height on most pages, and differs only by the page's number. */
function withoutRunningLines(pages: Line[][]): Line[][] {
  const keysOf = ({ text, page, y }: Line): string[] => [
    `${Math.round(y)} ${text}`,
    ...Array.from(text.matchAll(/\d+/g), ({ 0: digits, index }) =>
      [Math.round(y), text.slice(0, index), Number(digits) - page, text.slice(index + digits.length)].join('\n'),
    ),
  ];
  const edges = pages.flatMap((lines) =>
    lines.toSorted((a, b) => a.y - b.y).filter((_, at) => at < EDGE_LINES || at >= lines.length - EDGE_LINES),
  );
  const counts = new Map<string, number>();
  for (const key of edges.flatMap(keysOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const isCommon = (key: string): boolean => (counts.get(key) ?? 0) > Math.max(1, pages.length / 2);
  const running = new Set(edges.filter((line) => keysOf(line).some(isCommon)));
  return pages.map((lines) => lines.filter((line) => !running.has(line)));
}

function paragraphsOf(lines: Line[]): Paragraph[] {
  const join = lineJoiner(lines.map(({ text }) => text));
  const paragraphs: Paragraph[] = [];
  for (const [index, line] of lines.entries()) {
    const before = lines[index - 1];
    if (!before || beginsParagraph(before, line)) paragraphs.push({ text: '', page: line.page });
    const after = lines[index + 1];
    const paragraph = paragraphs.at(-1) as Paragraph;
    paragraph.text += after && !beginsParagraph(line, after) ? join(line.text, after.text) : line.text;
  }
  return paragraphs;
}

function beginsParagraph(before: Line, line: Line): boolean {
  const endsSentence = /[.:!?]["»”)]?$/.test(before.text);
  if (/\S[-\u00ad\u2010]$/.test(before.text) || (!endsSentence && /^\p{Ll}/u.test(line.text))) return false;
  if (Math.abs(before.size - line.size) > 1) return true;
  const isNewColumn = line.page !== before.page || line.y > before.y;
  return isNewColumn ? endsSentence : before.y - line.y > PARAGRAPH_GAP * line.size;
}
