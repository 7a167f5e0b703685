import pg from 'pg';
import { Subject } from 'rxjs';
import type { ObjectType } from 'typeorm';
import { migrations } from '#migrations';
import { Connection, type DatabaseLocation } from './connection.ts';
import { NOTE_ERASURE, Scrubber } from './embedded/scrubber.ts';
import { migrate } from './migrating.ts';
import { isOutage } from './outages.ts';
import { hasOwnSession } from './pooler.ts';
import { readSchemaState, refuseNewer, SCHEMA } from './schema-state.ts';
import { Transaction } from './transaction.ts';

const LARGE_WRITE = 2000;

/** A process that freezes in a transaction would keep its locks, and so keep others from taking over its work. */
const END_IF_FROZEN = `SET LOCAL idle_in_transaction_session_timeout = '20s';`;

/** Runs some work in a transaction of its own. Long jobs take many short ones, so that they stall nobody. */
export type InTenant = <Result>(work: (transaction: Transaction) => Promise<Result>) => Promise<Result>;

export class Database {
  /** What transactions in this process announced, once they have committed and let go of their connection. */
  readonly announced = new Subject<object>();
  /** Where set, it is the last step of each transaction that announces something. */
  beforeAnnouncing?: (transaction: Transaction) => Promise<void>;
  private readonly listed = new Set<string>();
  private readonly scrubber?: Scrubber;

  static async open(location: DatabaseLocation, entities: ObjectType<object>[]): Promise<Database> {
    const connection = await Connection.open(location, { entities, migrations });
    return connection.closingOnFailure(async () => {
      const database = new Database(connection, await migrate(connection.source));
      await database.scrub().catch((error: unknown) => {
        // A disk without room for this must not keep the database shut. The next scrub takes it up.
        if (!isOutage(error)) throw error;
      });
      return database;
    });
  }

  private constructor(
    private readonly connection: Connection,
    private readonly tenantRole: string,
  ) {
    const { embedded } = connection;
    this.scrubber =
      embedded && new Scrubber(embedded.directory, (work) => connection.session(({ query }) => work(query)));
  }

  /** No other process can be using an embedded database. */
  get isEmbedded(): boolean {
    return this.connection.isEmbedded;
  }

  /**
   * The only way to a tenant's data. The embedded database has one connection, so `work` must not open another
   * transaction, or wait for anything slow.
   */
  async inTenant<Result>(tenant: string, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const { result, announcements } = await this.connection.session(async ({ client, manager }) => {
      if (!this.listed.has(tenant)) await this.list(client, tenant);
      await client.query(this.begin(tenant));
      const transaction = new Transaction(tenant, manager, client);
      const result = await work(transaction);
      if (this.beforeAnnouncing && transaction.announcements.length > 0) {
        // Sending a job leaves the tenant's role.
        await client.query(this.enter(tenant));
        await this.beforeAnnouncing(transaction);
      }
      if (transaction.erasesTexts && this.scrubber) await client.query(NOTE_ERASURE);
      // After an error that `work` has caught, PostgreSQL answers a COMMIT by rolling back, and calls that no error.
      if ((await client.query('COMMIT')).command !== 'COMMIT') throw new Error('A failed transaction was rolled back.');
      return { result, announcements: transaction.announcements };
    });
    for (const announcement of announcements) this.announced.next(announcement);
    return result;
  }

  forTenant(tenant: string): InTenant {
    return (work) => this.inTenant(tenant, work);
  }

  /** A transaction of one statement, in one round trip. One with a `name` keeps its plan where a connection can. */
  onceInTenant<Row extends pg.QueryResultRow>(tenant: string, statement: pg.QueryConfig): Promise<Row[]> {
    return this.connection.session(async ({ client }) => {
      const name = statement.name && (this.isEmbedded || (await hasOwnSession(client))) ? statement.name : undefined;
      const { stream } = client.connection;
      stream.cork();
      const sent = Promise.all([
        client.query(this.begin(tenant)),
        client.query<Row>({ ...statement, name }),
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
   * Without statistics that know of a large write, each page of it is read by scanning it all. The database
   * gets to them by itself only after a minute or so.
   */
  async analyseAfter(rowsWritten: number, tables: string[]): Promise<void> {
    if (rowsWritten < LARGE_WRITE) return;
    const names = tables.map((table) => `${SCHEMA}.${table}`).join(', ');
    await this.outsideTenants(`SET LOCAL default_statistics_target = 10; ANALYZE (SKIP_LOCKED) ${names}`);
  }

  /**
   * Clears the embedded database's files of what transactions that set `erasesTexts` have removed. Call it outside
   * any transaction. A server's files are its administrator's, and are left alone.
   */
  async scrub(): Promise<void> {
    await this.scrubber?.scrub();
  }

  /** For the job queue, keys and sessions, whose tables hold no tenant's data. */
  outsideTenants(text: string, values?: unknown[]): Promise<{ rows: unknown[] }> {
    return this.connection.session(async ({ query }) => ({ rows: await query(text, values) }));
  }

  /** Throws if the database does not answer, its disk is full, or a newer version has migrated it since it was opened. */
  async checkSchema(): Promise<void> {
    await this.connection.session(async ({ query }) => {
      refuseNewer(await readSchemaState(query));
      await this.connection.disk.check(query);
    });
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** Before its first transaction, so that no tenant has data without being listed. */
  private async list(client: pg.PoolClient, tenant: string): Promise<void> {
    await client.query(`${this.begin(tenant)}; INSERT INTO tenants DEFAULT VALUES ON CONFLICT DO NOTHING; COMMIT`);
    this.listed.add(tenant);
  }

  private begin(tenant: string): string {
    return `BEGIN; ${this.isEmbedded ? '' : END_IF_FROZEN} ${this.enter(tenant)}`;
  }

  private enter(tenant: string): string {
    return `SET LOCAL ROLE ${this.tenantRole};
      SET LOCAL search_path = ${SCHEMA}; SET LOCAL etterprov.tenant = ${pg.escapeLiteral(tenant)}`;
  }
}
