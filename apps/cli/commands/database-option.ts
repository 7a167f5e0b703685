import type { DatabaseLocation } from '#database';
import { DEFAULTS } from '../defaults.ts';
import { Failure } from '../failure.ts';

export interface DatabaseOptions {
  data?: string;
  databaseUrl?: string;
}

/** Either option outranks the environment. */
export function databaseOf({ data, databaseUrl }: DatabaseOptions): DatabaseLocation {
  if (data && databaseUrl) throw new Failure({ code: 'cli.usage.two-databases' });
  const url = databaseUrl ?? process.env.ETTERPROV_DATABASE_URL;
  if (data || !url) return { folder: data ?? DEFAULTS.data };
  if (!/^postgres(ql)?:\/\//.test(url)) throw new Failure({ code: 'cli.usage.database-url' });
  return { url };
}
