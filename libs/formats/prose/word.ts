import type { Limits } from '#contracts';
import { Archive } from '../workbooks/archive.ts';
import { fromHtml } from './markup.ts';
import { type Read, unreadable } from './read.ts';

/** Begins both a file from before Word 2007 and one that has a password. */
const COMPOUND_FILE = Buffer.from('d0cf11e0', 'hex');
const ENCRYPTED = Buffer.from('EncryptedPackage', 'utf16le');

/** By way of HTML, which keeps the tables, lists and footnotes. */
export async function fromWord(bytes: Uint8Array, limits: Limits): Promise<Read> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.subarray(0, 4).equals(COMPOUND_FILE)) throw unreadable(buffer.includes(ENCRYPTED) ? 'locked' : 'old-word');
  await (await Archive.open(bytes, limits)).verify();
  const { default: mammoth } = await import('mammoth');
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const options = { convertImage, externalFileAccess: false, styleMap: ['strike => del'] };
  return fromHtml((await mammoth.convertToHtml({ buffer }, options)).value);
}
