import { randomUUID } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { extname } from 'node:path';
import { EXIT } from '../exit-codes.ts';
import { Failure } from '../failure.ts';
import type { Terminal } from '../terminal/terminal.ts';
import type { Query } from './connection.ts';
import type { Server } from './server.ts';

/** The file's ending names the format. It gets its name only once it is whole. */
export async function saveDownload(
  terminal: Terminal,
  server: Server,
  path: string,
  query: Query,
  { out, json }: { out: string; json: boolean },
): Promise<number> {
  const unfinished = `${out}.${randomUUID()}.part`;
  const cannotWrite = ({ code = '' }: NodeJS.ErrnoException): never => {
    throw new Failure({ code: 'cli.export.cannot-write', params: { path: out, detail: code } });
  };
  const file = await open(unfinished, 'wx').catch(cannotWrite);
  try {
    await server.download(path, { format: extname(out).slice(1).toLowerCase(), ...query }, file.createWriteStream());
    await rename(unfinished, out).catch(cannotWrite);
  } finally {
    await file.close();
    await rm(unfinished, { force: true });
  }
  await (json
    ? terminal.printJson({ file: out })
    : terminal.print([terminal.text('cli.export.written', { path: out })]));
  return EXIT.passed;
}
