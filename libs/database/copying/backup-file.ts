import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { syncToDisk } from '../sync.ts';
import { type Copied, Part, refuse, verify } from './contents.ts';

/** A backup is gzipped lines of JSON. It gets its name only when it is on the disk and has been read back. */
export async function writeBackup(parts: AsyncIterable<Part>, path: string): Promise<Copied> {
  refuseIfTaken(path);
  const unfinished = `${path}.${randomUUID()}.unfinished`;
  const file = await open(unfinished, 'wx', 0o600).catch((error: Error) => unusable(path, error));
  await file.close();
  try {
    await pipeline(linesOf(parts), createGzip(), createWriteStream(unfinished, { flush: true }));
    const copied = await verify(readBackup(unfinished));
    refuseIfTaken(path);
    await rename(unfinished, path);
    await syncToDisk(dirname(path), 'folder');
    return copied;
  } finally {
    await rm(unfinished, { force: true });
  }
}

export async function* readBackup(path: string): AsyncGenerator<Part> {
  const file = await open(path).catch((error: Error) => unusable(path, error));
  const text = createGunzip();
  // A failure of either stream ends `text` with it, and so shows below.
  pipeline(file.createReadStream(), text).catch(() => {});
  try {
    for await (const line of createInterface({ input: text })) yield Part.parse(JSON.parse(line));
  } catch {
    refuse({ code: 'database.damaged' });
  } finally {
    text.destroy();
  }
}

async function* linesOf(parts: AsyncIterable<Part>): AsyncGenerator<string> {
  // Newer versions of readline end a line at these two as well.
  for await (const part of parts)
    yield `${JSON.stringify(part).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')}\n`;
}

function refuseIfTaken(path: string): void {
  if (existsSync(path)) refuse({ code: 'database.file-exists', params: { path } });
}

function unusable(path: string, { code: detail = '' }: NodeJS.ErrnoException): never {
  return refuse({ code: 'database.file-unusable', params: { path, detail } });
}
