import { enforceLimit, EtterprovError, type Limits } from '#contracts';
import { sum } from '#rules';
import { decode } from '../text.ts';
import { wellFormed } from '../well-formed.ts';
import { fromHtml, fromMarkdown, fromText } from './markup.ts';
import { type Passage, passagesOf } from './passages.ts';
import { fromPdf } from './pdf.ts';
import { type Read, unreadable } from './read.ts';
import { fromWord } from './word.ts';

export interface Prose extends Omit<Read, 'paragraphs'> {
  passages: Passage[];
}

type Reader = (bytes: Uint8Array, limits: Limits) => Promise<Read>;

const decoded =
  (read: (text: string) => Read | Promise<Read>): Reader =>
  async (bytes) => {
    const text = decode(bytes);
    if (!text.ok || text.value.includes('\0')) throw unreadable('not-text');
    return read(text.value);
  };

const READERS = new Map<string, Reader>([
  ['pdf', fromPdf],
  ['docx', fromWord],
  ['doc', fromWord],
  ['html', decoded(fromHtml)],
  ['htm', decoded(fromHtml)],
  ['md', decoded(fromMarkdown)],
  ['markdown', decoded(fromMarkdown)],
  ['txt', decoded(fromText)],
]);

/** Refuses a file of another type. */
export function proseReaderFor(filename: string): Reader {
  const reader = READERS.get(/\.(\w+)$/.exec(filename.toLowerCase())?.[1] ?? '');
  if (!reader) throw unreadable('type');
  return reader;
}

/** A document's text, in passages. It may take long, so call it in a thread. Each library is loaded on first use. */
export async function readProse(bytes: Uint8Array, filename: string, limits: Limits): Promise<Prose> {
  enforceLimit(limits, 'fileBytes', bytes.length);
  const reader = proseReaderFor(filename);
  if (bytes.length === 0) throw unreadable('empty');
  const { paragraphs, ...facts } = await reader(bytes, limits).catch((error: unknown) => {
    // The libraries throw plain errors at whatever is wrong with a file.
    throw error instanceof EtterprovError ? error : unreadable('damaged');
  });
  enforceLimit(limits, 'documentCharacters', sum(paragraphs.map(({ text }) => text.length)));
  const tidied = paragraphs.map((each) => ({ ...each, text: tidy(each.text) })).filter(({ text }) => text);
  if (!tidied.some(({ text }) => /\p{L}/u.test(text))) throw unreadable(facts.pages ? 'scan' : 'empty');
  return { ...facts, passages: passagesOf(tidied) };
}

/** Without soft hyphens and other invisible characters, and with å as one letter however it was stored. */
function tidy(text: string): string {
  return wellFormed(text)
    .replace(/[\u00ad\u200b\u2060\ufeff]|(?!\s)\p{Cc}/gu, '')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
    .normalize()
    .trim();
}
