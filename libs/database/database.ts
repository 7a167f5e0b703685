import pg from 'pg';
import { DataSource, type ObjectType } from 'typeorm';
import { migrations } from '#migrations';
import type { EmbeddedPostgres } from './embedded/embedded-postgres.ts';
import { migrate, SCHEMA } from './migrating.ts';
import { Transaction } from './transaction.ts';

/** Also how long a query waits for a free connection. */
const CONNECT_TIMEOUT_MS = 15_000;

const LARGE_WRITE = 2000;

export type DatabaseLocation = { url: string; poolSize?: number } | { folder: string };

export class Database {
  private readonly listed = new Set<string>();

  static async open(location: DatabaseLocation, entities: ObjectType<object>[]): Promise<Database> {
    const embedded = 'folder' in location ? await openEmbedded(location.folder) : undefined;
    const source = new DataSource({
      type: 'postgres',
      driver: pg,
      schema: SCHEMA,
      entities,
      migrations,
      installExtensions: false,
      ...('url' in location
        ? { ...location, connectTimeoutMS: CONNECT_TIMEOUT_MS, extra: { pipeline: true } }
        : {
            username: 'postgres',
            poolSize: 1,
            extra: { pipeline: true, stream: () => embedded?.socket(), ssl: false, idleTimeoutMillis: 0 },
          }),
    });
    try {
      return new Database(source, await migrate(await source.initialize()), embedded);
    } catch (error) {
      await new Database(source, 'none', embedded).close();
      throw error;
    }
  }

  private constructor(
    private readonly source: DataSource,
    private readonly tenantRole: string,
    private readonly embedded?: EmbeddedPostgres,
  ) {}

  /** No other process can be using an embedded database. */
  get isEmbedded(): boolean {
    return this.embedded !== undefined;
  }

  /**
   * The only way to a tenant's data. The embedded database has one connection, so `work` must not open another
   * transaction, or wait for anything slow.
   */
  inTenant<Result>(tenant: string, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.connected(async (client, manager) => {
      if (!this.listed.has(tenant)) await this.list(client, tenant);
      await client.query(this.begin(tenant));
      const result = await work(new Transaction(tenant, manager, client));
      await client.query('COMMIT');
      return result;
    });
  }

  /** A transaction of one statement, in one round trip. */
  onceInTenant<Row extends pg.QueryResultRow>(tenant: string, statement: pg.QueryConfig): Promise<Row[]> {
    return this.connected(async (client) => {
      const { stream } = client.connection;
      stream.cork();
      const sent = Promise.all([
        client.query(this.begin(tenant)),
        client.query<Row>(statement),
        client.query('COMMIT'),
      ]);
      stream.uncork();
      return (await sent)[1].rows;
    });
  }

  /**
   * The one read that crosses tenants. It gives their names and no more, and `inTenant` then reaches each one's data.
   * `purpose` shows in the server's statement log.
   */
  async acrossTenants(purpose: string): Promise<string[]> {
    const { rows } = await this.outsideTenants(
      `${this.begin('')}; SET LOCAL etterprov.purpose = ${pg.escapeLiteral(purpose)};
       SELECT tenant FROM tenants ORDER BY tenant; COMMIT`,
    );
    return (rows as { tenant: string }[]).map(({ tenant }) => tenant);
  }

  /**
   * Without statistics that know of a large write, each page of it is read by scanning it all. A server gets to them
   * in a minute or so, and the embedded database never does.
   */
  async analyseAfter(rowsWritten: number, tables: string[]): Promise<void> {
    if (rowsWritten < LARGE_WRITE) return;
    const names = tables.map((table) => `${SCHEMA}.${table}`).join(', ');
    await this.outsideTenants(`SET LOCAL default_statistics_target = 10; ANALYZE (SKIP_LOCKED) ${names}`);
  }

  /** For the job queue, whose tables hold no tenant's data. */
  outsideTenants(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
    return this.connected(async (client) => {
      const results: pg.QueryResult[] = [await client.query(text, values)].flat();
      return { rows: results.flatMap(({ rows }): unknown[] => rows) };
    });
  }

  async close(): Promise<void> {
    if (this.source.isInitialized) await this.source.destroy();
    await this.embedded?.close();
  }

  /** Before its first transaction, so that no tenant has data without being listed. */
  private async list(client: pg.PoolClient, tenant: string): Promise<void> {
    await client.query(`${this.begin(tenant)}; INSERT INTO tenants DEFAULT VALUES ON CONFLICT DO NOTHING; COMMIT`);
    this.listed.add(tenant);
  }

  private begin(tenant: string): string {
    return `BEGIN; SET LOCAL ROLE ${this.tenantRole}; SET LOCAL search_path = ${SCHEMA};
      SET LOCAL etterprov.tenant = ${pg.escapeLiteral(tenant)}`;
  }

  private async connected<Result>(
    work: (client: pg.PoolClient, manager: DataSource['manager']) => Promise<Result>,
  ): Promise<Result> {
    const runner = this.source.createQueryRunner();
    const client = (await runner.connect()) as pg.PoolClient;
    try {
      return await work(client, runner.manager);
    } catch (error) {
      // A broken connection fails here too, and the pool then drops it.
      await client.query('ROLLBACK').catch(() => {});
      throw error;
    } finally {
      await runner.release();
    }
  }
}

async function openEmbedded(folder: string): Promise<EmbeddedPostgres> {
  const { EmbeddedPostgres } = await import('./embedded/embedded-postgres.ts');
  return EmbeddedPostgres.open(folder);
}
