import { restore } from '#database';
import type { Terminal } from '../../terminal/terminal.ts';
import { CommonOptions, databaseOf, readOptions } from '../options.ts';
import { reportCopy } from './copying.ts';

export default function restoreCommand(terminal: Terminal, given: unknown, [path = '']: string[]): Promise<number> {
  const database = databaseOf(readOptions(CommonOptions, given));
  return reportCopy(terminal, restore(path, database), { code: 'database.restored' });
}
