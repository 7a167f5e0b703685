import pg from 'pg';
import { migrations } from '#migrations';
import { Connection, type DatabaseLocation } from '../connection.ts';
import { createQueue, newBoss, sendJob } from '../jobs.ts';
import { migrate } from '../migrating.ts';
import { type Query, readSchemaState, refuseNewer, SCHEMA } from '../schema-state.ts';
import { type Copied, type Head, type Part, refuse, type Tail, verify } from './contents.ts';
import { BEGIN_COPY, KEYS, type Purpose, readBatches, type Table, tablesIn } from './reading.ts';

/** All that would refuse or change rows that come in any order, each with the statements that lift and restore it. */
const GUARDS = `
  WITH tables AS (SELECT oid, relforcerowsecurity, format('ALTER TABLE %s ', oid::regclass) AS altering FROM pg_class
                  WHERE relnamespace = to_regnamespace('${SCHEMA}') AND relkind = 'r')
  SELECT 1 AS step, altering || format('DROP CONSTRAINT %I', conname) AS lift,
         altering || format('ADD CONSTRAINT %I %s', conname, pg_get_constraintdef(pg_constraint.oid)) AS restore
  FROM tables JOIN pg_constraint ON conrelid = tables.oid WHERE contype = 'f'
  UNION ALL
  SELECT 2, altering || format('DISABLE TRIGGER %I', tgname),
         altering || format('ENABLE %s TRIGGER %I', CASE tgenabled WHEN 'A' THEN 'ALWAYS' WHEN 'R' THEN 'REPLICA' END, tgname)
  FROM tables JOIN pg_trigger ON tgrelid = tables.oid WHERE NOT tgisinternal AND tgenabled <> 'D'
  UNION ALL
  SELECT 3, altering || 'NO FORCE ROW LEVEL SECURITY', altering || 'FORCE ROW LEVEL SECURITY'
  FROM tables WHERE relforcerowsecurity
  ORDER BY step`;

/**
 * Fills a database that holds no data, in one transaction that commits only if reading it back gives the same. It gets
 * the schema that the contents had, and is migrated from there when it is next opened.
 */
export async function writeContents(
  parts: AsyncGenerator<Part>,
  location: DatabaseLocation,
  purpose: Purpose,
): Promise<Copied> {
  const head = (await parts.next()).value as Part | undefined;
  if (!head || !('format' in head)) refuse({ code: 'database.damaged' });
  refuseNewer({ applied: head.migrations });
  const connection = await Connection.open(location, {
    migrations: migrations.filter(({ name }) => head.migrations.includes(name)),
  });
  try {
    // Before anything is migrated, so that a database that is named by mistake is left as it was.
    await connection.session(({ query }) => intoEmptyTables(query, () => refuseOtherSchema(query, head)));
    await migrate(connection.source);
    return await connection.session(({ query }) => fill(query, head, parts, purpose, connection.isEmbedded));
  } finally {
    await connection.close();
  }
}

async function fill(
  query: Query,
  { jobs }: Head,
  parts: AsyncIterable<Part>,
  purpose: Purpose,
  isEmbedded: boolean,
): Promise<Copied> {
  const executeSql = async (text: string, values?: unknown[]): Promise<{ rows: unknown[] }> => ({
    rows: await query(text, values),
  });
  const boss = await newBoss(executeSql, isEmbedded).start();
  try {
    for (const name of new Set(jobs.map((job) => job.name))) await createQueue(boss, name);
  } finally {
    // Its timers would send their own statements into the transaction below. It can still send jobs.
    await boss.stop({ close: false });
  }
  const copied = await intoEmptyTables(query, async (tables) => {
    // Any start makes a key. In a database with no other data it has signed nothing, so it gives way to the copy's.
    await query(`DELETE FROM ${KEYS}`);
    const tail = await insertRows(query, tables, parts);
    const verified = await verify(readBatches(query), tail);
    // A backup of format 1 holds the private key.
    if (purpose === 'backup') await query(`UPDATE ${KEYS} SET private_key = NULL`);
    for (const job of jobs) await sendJob(boss, job, executeSql);
    for (const { name, value } of tail.sequences) await query('SELECT setval(quote_ident($1), $2)', [name, value]);
    for (const { name } of tables) await query(`ANALYZE ${pg.escapeIdentifier(name)}`);
    return verified;
  });
  return { ...copied, unfinished: jobs.length };
}

async function insertRows(query: Query, tables: Table[], parts: AsyncIterable<Part>): Promise<Tail> {
  let tail: Tail | undefined;
  for await (const part of parts) {
    if ('totals' in part) tail = part;
    if (!('rows' in part)) continue;
    const { name, columns } = tables.find((each) => each.name === part.table) ?? refuse({ code: 'database.damaged' });
    const table = `${SCHEMA}.${pg.escapeIdentifier(name)}`;
    await query(
      `INSERT INTO ${table} (${columns}) OVERRIDING SYSTEM VALUE SELECT ${columns} FROM unnest($1::${table}[])`,
      [part.rows],
    );
  }
  return tail ?? refuse({ code: 'database.damaged' });
}

/** No one else sees the tables without their guards, as altering them locks them until the transaction ends. */
async function intoEmptyTables<Result>(query: Query, work: (tables: Table[]) => Promise<Result>): Promise<Result> {
  await query(BEGIN_COPY);
  const guards = await query<{ lift: string; restore: string }>(GUARDS);
  for (const { lift } of guards.toReversed()) await query(lift);
  const tables = await tablesIn(query);
  for (const { name } of tables) {
    const [row] = await query(`SELECT FROM ${pg.escapeIdentifier(name)} LIMIT 1`);
    if (row && name !== KEYS) refuse({ code: 'database.not-empty' });
  }
  const result = await work(tables);
  for (const { restore } of guards) await query(restore);
  await query('COMMIT');
  return result;
}

async function refuseOtherSchema(query: Query, head: Head): Promise<void> {
  const { applied = [] } = await readSchemaState(query);
  if (applied.some((name) => !head.migrations.includes(name))) refuse({ code: 'database.later-schema' });
}
