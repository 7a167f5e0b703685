import { once } from 'node:events';
import type { IncomingMessage, Server as HttpServer, ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { Abstract, LoggerService, Provider } from '@nestjs/common';
import { APP_FILTER, NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import helmet from 'helmet';
import { Health } from '#platform';
import { type ApplicationOptions, createApplication } from '../application.ts';
import { Refusal } from '../refusal.ts';
import { HealthController } from './health.controller.ts';
import { buildOpenApi, OPENAPI_PATH } from './openapi.ts';
import { JSON_BYTES, OtherErrorsFilter } from './other-errors.filter.ts';

const REQUEST_GRACE_MS = 3000;

/** The portal's page brings a policy of its own. */
const SECURITY_HEADERS = helmet({
  contentSecurityPolicy: { useDefaults: false, directives: { defaultSrc: ["'none'"], frameAncestors: ["'none'"] } },
  strictTransportSecurity: { includeSubDomains: false },
});

interface Additions {
  providers?: Provider[];
  logger?: LoggerService;
  /** Sees every request first. */
  middleware?: ((request: IncomingMessage, response: ServerResponse, next: (error?: Error) => void) => void)[];
}

export class Server {
  private readonly http: HttpServer;

  static async create(
    options: ApplicationOptions,
    { providers = [], middleware = [], logger }: Additions = {},
  ): Promise<Server> {
    const own = {
      controllers: [HealthController],
      providers: [{ provide: APP_FILTER, useClass: OtherErrorsFilter }, ...providers],
    };
    const application = await createApplication(options, own, (root, quiet) =>
      NestFactory.create<NestExpressApplication>(root, { ...quiet, bodyParser: false }),
    );
    if (logger) application.useLogger(logger);
    application.use(SECURITY_HEADERS);
    for (const each of middleware) application.use(each);
    application.useBodyParser('json', { limit: JSON_BYTES, type: isJson });

    const adapter = application.getHttpAdapter();
    let openApi: object | undefined;
    adapter.get(OPENAPI_PATH, (_, response) => void adapter.reply(response, (openApi ??= buildOpenApi(application))));
    return new Server(await application.init());
  }

  private constructor(private readonly application: NestExpressApplication) {
    this.http = application.getHttpServer();
  }

  get url(): string {
    const { address, port } = this.http.address() as AddressInfo;
    return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
  }

  get<Service>(service: Abstract<Service>): Service {
    return this.application.get(service);
  }

  /** A server that cannot listen is closed. With `orAnyPort`, it first tries a port that is free. */
  async listen(host: string, port: number, { orAnyPort = false } = {}): Promise<void> {
    try {
      await once(this.http.listen(port, host), 'listening');
    } catch (error) {
      const { code: detail = '' } = error as NodeJS.ErrnoException;
      if (detail === 'EADDRINUSE' && orAnyPort) return this.listen(host, 0);
      await this.close();
      const code = detail === 'EADDRINUSE' ? 'server.start.port-in-use' : 'server.start.cannot-listen';
      throw new Refusal({ code, params: { host, port, detail } });
    }
  }

  /** Hands over the runs, and gives the requests that are under way a moment to finish. */
  async close(): Promise<void> {
    await this.get(Health).handOver();
    const cutOff = setInterval(() => this.http.closeAllConnections(), REQUEST_GRACE_MS);
    await this.application.close().finally(() => clearInterval(cutOff));
  }
}

/** Every body but a file or an OTLP export is read as JSON, whatever its type, since curl calls it a form unless told otherwise. */
function isJson({ headers, url = '' }: IncomingMessage): boolean {
  return (
    headers['content-type'] !== 'application/octet-stream' && !/[?&]filename=|^\/api\/tenants\/[^/]+\/otlp\//.test(url)
  );
}
