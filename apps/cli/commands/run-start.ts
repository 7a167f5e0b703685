import { setFlagsFromString } from 'node:v8';
import { openingAhead } from '#database';
import type { Terminal } from '../terminal/terminal.ts';
import { databaseOf, type DatabaseOptions } from './database-option.ts';

/** Lets the embedded database start in its thread while the rest of `run` is loaded, so this file loads little. */
export default async function startRunCommand(terminal: Terminal, given: unknown, args: string[]): Promise<number> {
  const run = async (): Promise<number> => {
    const { default: runCommand } = await import('./run.ts');
    // Or the heap would grow to several times its size after an import. Set after loading, as a flag voids cached code.
    setFlagsFromString('--heap-growing-percent=30');
    return runCommand(terminal, given, args);
  };
  // Commander gives these as text, and `run` checks them with the rest.
  const database = databaseOf(given as DatabaseOptions);
  return 'folder' in database ? openingAhead(database.folder, run) : run();
}
