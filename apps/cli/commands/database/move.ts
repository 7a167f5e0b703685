import { copyDatabase } from '#database';
import { DEFAULTS } from '../../defaults.ts';
import { Failure } from '../../failure.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { databaseOf } from '../database-option.ts';
import { CommonOptions, readOptions } from '../options.ts';
import { reportCopy } from './copying.ts';

export default function moveCommand(terminal: Terminal, given: unknown): Promise<number> {
  const { data: folder = DEFAULTS.data, databaseUrl } = readOptions(CommonOptions, given);
  const server = databaseOf({ databaseUrl });
  if (!('url' in server)) throw new Failure({ code: 'database.needs-url' });
  return reportCopy(terminal, copyDatabase({ folder }, server), { code: 'database.moved', params: { folder } });
}
