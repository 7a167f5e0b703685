import type { Settings } from '#contracts';
import type { DatabaseLocation } from '#database';
import { EvalEvents } from '#platform';
import { secretsIn } from '#rules';
import { accessByKey, type ApiKey } from './http/api-keys.ts';
import { isLoopback } from './http/loopback.ts';
import { Server } from './http/server.ts';
import { JsonLogger, type LogLevel } from './json-logger.ts';
import { Refusal } from './refusal.ts';

interface ServeOptions {
  settings: Settings;
  apiKeys: ApiKey[];
  database: DatabaseLocation;
  host: string;
  port: number;
  logLevel: LogLevel;
  telemetry?: { endpoint: string };
}

/** Starts the standalone server, which lets callers in by API keys. */
export async function serve(options: ServeOptions): Promise<Pick<Server, 'url' | 'close'>> {
  const { settings, apiKeys, database, host, port } = options;
  if (apiKeys.length === 0 && !isLoopback(host))
    throw new Refusal({ code: 'server.start.needs-keys', params: { host } });

  const logger = new JsonLogger(options.logLevel, [...apiKeys.map(({ key }) => key), ...secretsIn(settings)]);
  const telemetry = options.telemetry && (await import('./telemetry.ts')).exportTo(options.telemetry.endpoint);
  const server = await Server.create(
    { ...settings, database, telemetry, resolveAccess: accessByKey(apiKeys) },
    { logger },
  );
  for (const type of ['run-finished', 'version-published', 'gate-overridden'] as const)
    server.get(EvalEvents).on(type, (event) => logger.log(event));
  await server.listen(host, port);
  logger.log({ type: 'started', role: settings.role, url: server.url });

  return {
    url: server.url,
    async close() {
      logger.log({ type: 'stopping' });
      await server.close();
      await Promise.allSettled(Object.values(telemetry ?? {}).map((provider) => provider.shutdown()));
    },
  };
}
