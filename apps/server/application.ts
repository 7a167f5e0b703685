import { ConsoleLogger, type DynamicModule, type INestApplicationContext, type ModuleMetadata } from '@nestjs/common';
import { EtterprovError } from '#contracts';
import type { DatabaseLocation } from '#database';
import { EvalModule, type EvalOptions } from '#platform';
import { Refusal } from './refusal.ts';

export type ApplicationOptions = EvalOptions & { database: DatabaseLocation; routes?: boolean };

type Factory<Application> = (
  root: DynamicModule,
  options: { logger: false; abortOnError: false },
) => Promise<Application>;

/** Makes a Nest application around the module. It logs only errors, and those to standard error. */
export async function createApplication<Application extends INestApplicationContext>(
  options: ApplicationOptions,
  { imports = [], ...own }: ModuleMetadata,
  create: Factory<Application>,
): Promise<Application> {
  const evalModule = EvalModule.forRoot({ ...options, prefix: '' });
  const root = { module: class Etterprov {}, imports: [evalModule, ...imports], ...own };
  try {
    const application = await create(root, { logger: false, abortOnError: false });
    application.useLogger(new ConsoleLogger({ logLevels: ['error'], colors: false }));
    return application;
  } catch (error) {
    throw error instanceof EtterprovError ? error : cannotOpen(options.database, error as NodeJS.ErrnoException);
  }
}

/** Never repeats the URL, where a password with an unescaped symbol can be taken for any other part. */
function cannotOpen(database: DatabaseLocation, error: NodeJS.ErrnoException): Refusal {
  // A host with several addresses fails with an AggregateError, which has only a code.
  const detail = error.message || (error.code ?? error.name);
  return 'folder' in database
    ? new Refusal({ code: 'server.start.folder', params: { folder: database.folder, detail } })
    : new Refusal({ code: 'server.start.database', params: { detail } });
}
