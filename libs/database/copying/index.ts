import { Connection, type DatabaseLocation } from '../connection.ts';
import { holdsDatabase } from '../embedded/embedded-postgres.ts';
import { readBackup, writeBackup } from './backup-file.ts';
import { type Copied, type Part, refuse } from './contents.ts';
import { readContents } from './reading.ts';
import { writeContents } from './writing.ts';

export type { Copied } from './contents.ts';

export function backUp(from: DatabaseLocation, path: string): Promise<Copied> {
  return withContents(from, (parts) => writeBackup(parts, path));
}

export async function restore(path: string, to: DatabaseLocation): Promise<Copied> {
  const parts = readBackup(path);
  return writeContents(parts, to).finally(() => parts.return(undefined));
}

export function copyDatabase(from: DatabaseLocation, to: DatabaseLocation): Promise<Copied> {
  return withContents(from, (parts) => writeContents(parts, to));
}

/** The source is neither made nor migrated. */
async function withContents(
  from: DatabaseLocation,
  use: (parts: AsyncGenerator<Part>) => Promise<Copied>,
): Promise<Copied> {
  if ('folder' in from && !holdsDatabase(from.folder))
    refuse({ code: 'database.no-folder', params: { folder: from.folder } });
  return Connection.using(from, ({ query }) => use(readContents(query)));
}
