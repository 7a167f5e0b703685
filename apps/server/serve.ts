import { EventType, type Settings } from '#contracts';
import { Database, type DatabaseLocation } from '#database';
import { EvalEvents } from '#platform';
import { secretsIn, secretsOf } from '#rules';
import { accessBy } from './http/access.ts';
import type { ApiKey } from './http/api-keys.ts';
import { isLoopback } from './http/loopback.ts';
import { Server } from './http/server.ts';
import { JsonLogger, type LogLevel } from './json-logger.ts';
import type { OidcSettings } from './oidc/settings.ts';
import { Refusal } from './refusal.ts';

const SHORTEST_OPEN_KEY = 16;

interface ServeOptions {
  settings: Settings;
  apiKeys: ApiKey[];
  oidc?: OidcSettings;
  database: DatabaseLocation;
  host: string;
  port: number;
  logLevel: LogLevel;
  telemetry?: { endpoint: string };
}

export async function serve(options: ServeOptions): Promise<Pick<Server, 'url' | 'close'>> {
  const { settings, apiKeys, oidc, database, host, port } = options;
  if (!isLoopback(host)) demandSignIn(options);

  const logger = new JsonLogger(options.logLevel, keysIn(options));
  const signIn =
    oidc && new (await import('./oidc/sign-in.ts')).SignIn(oidc, logger, () => server.get(Database), settings.proxies);
  const telemetry = options.telemetry && (await import('./telemetry.ts')).exportTo(options.telemetry.endpoint);
  const server: Server = await Server.create(
    { ...settings, database, telemetry, resolveAccess: accessBy(apiKeys, signIn) },
    { logger, middleware: signIn ? [signIn.routes] : [] },
  );
  for (const type of EventType.options) server.get(EvalEvents).on(type, (event) => logger.log(event));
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

/** The secrets to redact from the log. Signing keys and URL passwords are recognised by their shape instead. */
export function keysIn({ settings, apiKeys, oidc }: ServeOptions): (string | undefined)[] {
  return [
    ...apiKeys.map(({ key }) => key),
    oidc?.sessionKey,
    oidc?.clientSecret,
    ...secretsIn(settings),
    ...Object.values(settings.webhooks).map(({ url }) => url),
    ...Object.values(settings.connections).flatMap(secretsOf),
  ];
}

function demandSignIn({ apiKeys, oidc, host }: ServeOptions): void {
  if (apiKeys.length === 0 && !oidc) throw new Refusal({ code: 'server.start.needs-keys', params: { host } });
  const weak = apiKeys.find(({ key }) => key.length < SHORTEST_OPEN_KEY);
  if (weak) throw new Refusal({ code: 'server.start.short-key', params: { name: weak.name, min: SHORTEST_OPEN_KEY } });
}
