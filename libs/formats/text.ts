import { isAscii, isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import type { Checked } from '#contracts';
import { pacer } from './pace.ts';

// Named as iconv-lite knows them. It drops the byte order mark of each. Without ASCII, plain files are slow to tell.
const ENCODINGS = ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be', 'windows-1252'];
const PIECE_BYTES = 65_536;

/** A file's text, with every line end as a line feed. */
export function decode(bytes: Uint8Array): Checked<string> {
  const encoding = encodingOf(bytes);
  return encoding.ok ? { ok: true, value: [...pieces(bytes, encoding.value)].join('') } : encoding;
}

/** As `decode`, for a file so large that other requests must have their turn. */
export async function decodeInTurns(bytes: Uint8Array): Promise<Checked<string>> {
  const encoding = encodingOf(bytes);
  if (!encoding.ok) return encoding;
  const pace = pacer();
  let text = '';
  for (const piece of pieces(bytes, encoding.value)) {
    text += piece;
    await pace();
  }
  return { ok: true, value: text };
}

function encodingOf(bytes: Uint8Array): Checked<string> {
  // The library examines only the start of what it is given, and a file's first å may come late.
  let start = 0;
  while (start + 2 * PIECE_BYTES < bytes.length && isAscii(bytes.subarray(start, start + 2 * PIECE_BYTES)))
    start += PIECE_BYTES;
  const { encoding } = chardet.detect(bytes.subarray(start), { includeEncodings: ENCODINGS });
  if (!encoding) return { ok: false, reasons: [{ code: 'files.not-text' }] };
  if (/^utf-8/i.test(encoding) && !isUtf8(bytes)) return { ok: false, reasons: [{ code: 'files.mixed-encodings' }] };
  return { ok: true, value: encoding };
}

function* pieces(bytes: Uint8Array, encoding: string): Generator<string, void, void> {
  const decoder = iconv.getDecoder(encoding);
  let afterReturn = false;
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const piece = decoder.write(Buffer.from(bytes.subarray(start, start + PIECE_BYTES)));
    yield withLineFeeds(afterReturn && piece.startsWith('\n') ? piece.slice(1) : piece);
    afterReturn = piece.endsWith('\r');
  }
  yield decoder.end() ?? '';
}

export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.split(/\r\n?/).join('\n') : text;
}

export type LineFinder = (offset: number) => number;

/** Gives the line of an offset, counting on from the offset that was asked for last. */
export function lineFinder(text: string, firstLine = 1): LineFinder {
  let position = 0;
  let line = firstLine;
  return (offset) => {
    for (; position < offset; position++) if (text[position] === '\n') line++;
    for (; position > offset; position--) if (text[position - 1] === '\n') line--;
    return line;
  };
}
