import type { Settings } from '#contracts';
import type { DatabaseLocation } from '#database';
import { accessByKey, type ApiKey } from './http/api-keys.ts';
import { isLoopback } from './http/loopback.ts';
import { Server } from './http/server.ts';
import { Refusal } from './refusal.ts';

interface ServeOptions {
  settings: Settings;
  apiKeys: ApiKey[];
  database: DatabaseLocation;
  host: string;
  port: number;
}

/** Starts the standalone server, which lets callers in by API keys. */
export async function serve({ settings, apiKeys, database, host, port }: ServeOptions): Promise<Server> {
  // A worker shows nothing but its health.
  if (settings.role !== 'worker' && apiKeys.length === 0 && !isLoopback(host))
    throw new Refusal({ code: 'server.start.needs-keys', params: { host } });
  const server = await Server.create({ ...settings, database, resolveAccess: accessByKey(apiKeys) });
  await server.listen(host, port);
  return server;
}
