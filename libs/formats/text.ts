import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import type Iconv from 'iconv-lite';
import type * as Jschardet from 'jschardet';
import type { Checked } from '#contracts';

// As iconv-lite names them. It drops byte order marks.
const ENCODINGS = ['ascii', 'utf-8', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** The detector names both only as UTF-16, and without that name it overlooks the mark and guesses. */
const BY_MARK: Record<string, string> = { '255,254': 'utf-16-le', '254,255': 'utf-16-be' };

/** UTF-16 without a byte order mark has these, and so has a file that is not text. Either may be valid UTF-8. */
const CONTROL_CHARACTER = /[^\t\n\r -\uffff]/;

/** A file's text, with every line end as a line feed. */
export function decode(bytes: Uint8Array): Checked<string> {
  const plain = isUtf8(bytes) && new TextDecoder().decode(bytes);
  if (plain && !CONTROL_CHARACTER.test(plain)) return { ok: true, value: withLineFeeds(plain) };

  // Loaded only here, since the detector takes longer to start than a small run does.
  const require = createRequire(import.meta.url);
  const [{ chardet }, iconv] = [require('jschardet') as typeof Jschardet, require('iconv-lite') as typeof Iconv];
  const encoding =
    BY_MARK[bytes.subarray(0, 2).join()] ??
    chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: Number.MAX_SAFE_INTEGER }).encoding;
  if (!encoding) return { ok: false, reasons: [{ code: 'files.not-text' }] };
  return { ok: true, value: withLineFeeds(iconv.decode(bytes, encoding)) };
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
