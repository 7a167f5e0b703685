import { restore } from '#database';
import type { Terminal } from '../../terminal/terminal.ts';
import { databaseOf } from '../database-option.ts';
import { CommonOptions, readOptions } from '../options.ts';
import { reportCopy } from './copying.ts';

export default function restoreCommand(terminal: Terminal, given: unknown, [path = '']: string[]): Promise<number> {
  const database = databaseOf(readOptions(CommonOptions, given));
  return reportCopy(terminal, restore(path, database), { code: 'database.restored' });
}
