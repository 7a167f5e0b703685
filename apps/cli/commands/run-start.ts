import { stat } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { openingAhead } from '#database';
import type { Terminal } from '../terminal/terminal.ts';
import { CommonOptions, databaseOf } from './options.ts';

const LONG_RUN_BYTES = 500_000;

/** Lets the embedded database start in its thread while the rest of `run` is loaded. */
export default async function startRunCommand(terminal: Terminal, given: unknown, args: string[]): Promise<number> {
  // Whatever is wrong with the options or the file, `run` tells.
  const run = async (): Promise<number> => (await import('./run.ts')).default(terminal, given, args);
  const options = CommonOptions.safeParse(given).data;
  const file = await stat(args[0] ?? '').catch(() => undefined);
  if (!options || !file) return run();
  // Optimising the embedded database's WebAssembly takes 500 MB and a second of work, which only a long run wins back.
  if (file.size < LONG_RUN_BYTES) setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering');
  const database = databaseOf(options);
  return 'folder' in database ? openingAhead(database.folder, run) : run();
}
