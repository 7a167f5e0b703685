import { migrationScript } from '#database';
import { EXIT } from '../../exit-codes.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { databaseOf } from '../database-option.ts';
import { CommonOptions, readOptions, Text } from '../options.ts';
import { databaseFailure } from './copying.ts';

const Options = CommonOptions.extend({ grantTo: Text.optional() });

export default async function migrationsCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const database = databaseOf(options);
  const url = 'url' in database ? database.url : undefined;
  await terminal.write(await migrationScript({ url, role: options.grantTo }).catch(databaseFailure));
  return EXIT.passed;
}
