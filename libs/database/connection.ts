import pg from 'pg';
import { DataSource, type EntityManager, type Logger, type ObjectType } from 'typeorm';
import { EtterprovError } from '#contracts';
import { EmbeddedPostgres } from './embedded/embedded-postgres.ts';
import { Disk, isOutOfSpace } from './disk.ts';
import { type Query, SCHEMA } from './schema-state.ts';
import { problemWithTls } from './tls.ts';

/** Also how long a query waits for a free connection. */
const CONNECT_TIMEOUT_MS = 15_000;

/** A server that goes away without a word, as in a failover, is noticed by probing a quiet socket. */
const KEEP_ALIVE = { keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

/** TypeORM's own writes a failed migration to standard output, whatever it is told to log. */
const SILENT: Logger = {
  log() {},
  logQuery() {},
  logQueryError() {},
  logQuerySlow() {},
  logSchemaBuild() {},
  logMigration() {},
};

/** Where an error of pg's or TypeORM's repeats the values of its query. */
const QUOTING_FIELDS = ['detail', 'where', 'parameters', 'driverError'];

/**
 * An error that nobody listens for ends the process, and nobody does between the pool handing a client out and TypeORM
 * taking it. The client's next query fails all the same.
 */
class Client extends pg.Client {
  constructor(settings?: pg.ClientConfig) {
    super(settings);
    this.on('error', () => {});
  }
}

export type DatabaseLocation = { url: string; poolSize?: number } | { folder: string };

interface Opening {
  onlyReads?: boolean;
  entities?: ObjectType<object>[];
  migrations?: ObjectType<object>[];
}

/** One connection out of the pool. `query` takes one statement or several, and gives the rows of them all. */
export interface Session {
  client: pg.PoolClient;
  manager: EntityManager;
  query: Query;
}

/** The pool to either kind of database. It changes nothing by being opened. */
export class Connection {
  readonly disk: Disk;

  static async open(location: DatabaseLocation, { onlyReads, ...mapping }: Opening = {}): Promise<Connection> {
    if ('url' in location) refuseUnescaped(location.url);
    const embedded =
      'folder' in location ? await EmbeddedPostgres[onlyReads ? 'openToRead' : 'open'](location.folder) : undefined;
    const source = new DataSource({
      type: 'postgres',
      driver: pg,
      schema: SCHEMA,
      installExtensions: false,
      logger: SILENT,
      ...mapping,
      ...('url' in location
        ? {
            ...location,
            applicationName: SCHEMA,
            connectTimeoutMS: CONNECT_TIMEOUT_MS,
            extra: { pipeline: true, Client, ...KEEP_ALIVE },
          }
        : {
            username: 'postgres',
            poolSize: 1,
            extra: { pipeline: true, stream: () => embedded?.socket(), ssl: false, idleTimeoutMillis: 0 },
          }),
    });
    const connection = new Connection(source, embedded);
    await connection.closingOnFailure(() =>
      source.initialize().catch((error: NodeJS.ErrnoException) => {
        const reason = 'url' in location && problemWithTls(location.url, error);
        throw reason ? new EtterprovError('invalid-configuration', {}, [reason]) : error;
      }),
    );
    return connection;
  }

  /** Opens the database for one piece of work that changes nothing. */
  static async reading<Result>(
    location: DatabaseLocation,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const connection = await Connection.open(location, { onlyReads: true });
    return connection.session(work).finally(() => connection.close());
  }

  private constructor(
    readonly source: DataSource,
    readonly embedded?: EmbeddedPostgres,
  ) {
    this.disk = new Disk(embedded);
  }

  get isEmbedded(): boolean {
    return this.embedded !== undefined;
  }

  /** A transaction that `work` leaves by throwing is rolled back. */
  async session<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const runner = this.source.createQueryRunner();
    const client = (await runner.connect().catch((error) => this.unavailable(error))) as pg.PoolClient;
    const query = async <Row>(text: string, values?: unknown[]): Promise<Row[]> =>
      [await client.query(text, values)].flat().flatMap(({ rows }) => rows as Row[]);
    try {
      return await work({ client, manager: runner.manager, query });
    } catch (error) {
      // A host's exception filter logs the whole error, and the values may be a case's texts.
      if (error instanceof Error && 'severity' in error)
        for (const field of QUOTING_FIELDS) Reflect.deleteProperty(error, field);
      // Only a broken connection fails here too, and the pool then drops it.
      await client.query('ROLLBACK').catch(() => this.unavailable(error));
      if (isOutOfSpace(error)) await this.unavailable(error);
      throw error;
    } finally {
      await runner.release();
    }
  }

  async closingOnFailure<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      await this.close().catch(() => {});
      if (!(error instanceof EtterprovError)) await this.disk.blame(error);
      throw error;
    }
  }

  async close(): Promise<void> {
    if (this.source.isInitialized) await this.source.destroy();
    await this.embedded?.close();
  }

  /** The cause may name hosts and roles, so it is for the log and not for the caller. */
  private async unavailable(cause: unknown): Promise<never> {
    await this.disk.blame(cause);
    throw Object.assign(new EtterprovError('database-unavailable'), { cause });
  }
}

/** A password's `/` or `#` ends the address early, and an error would then quote parts of it as a host or database. */
function refuseUnescaped(url: string): void {
  if (/^[^/]*\/\/[^/?#]*[/#][^?]*@/.test(url))
    throw new EtterprovError('invalid-configuration', {}, [{ code: 'setup.unescaped-password' }]);
}
