import { setFlagsFromString } from 'node:v8';
import { openingAhead } from '#database';
import { skipOptimisingDatabase } from '../local/short-use.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { CommonOptions, databaseOf } from './options.ts';

/** Lets the embedded database start in its thread while the rest of `run` is loaded. */
export default async function startRunCommand(terminal: Terminal, given: unknown, args: string[]): Promise<number> {
  const run = async (): Promise<number> => {
    const { default: runCommand } = await import('./run.ts');
    // Or V8 lets the heap grow to four times its size after an import. Set after loading, as a flag voids cached code.
    setFlagsFromString('--heap-growing-percent=30');
    return runCommand(terminal, given, args);
  };
  // Bad options are ignored here, since `run` reports them.
  const options = CommonOptions.safeParse(given).data;
  const database = options && databaseOf(options);
  if (!database || 'url' in database) return run();
  skipOptimisingDatabase();
  return openingAhead(database.folder, run);
}
