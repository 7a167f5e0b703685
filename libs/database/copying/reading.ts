import pg from 'pg';
import { JOBS_SCHEMA, LEDGER, type Query, readSchemaState, SCHEMA } from '../schema-state.ts';
import { type Batch, FORMAT, type Head, type Part, refuse, type Tail, Tally } from './contents.ts';

/** A row may hold megabytes. */
const ROWS_AT_ONCE = 100;

/**
 * Starts a transaction in which every server writes a value the same way. With `row_security` off, a query that a
 * policy would filter fails, so a copy is never silently partial.
 */
export const BEGIN_COPY = `
  BEGIN;
  SET LOCAL search_path = ${SCHEMA}; SET LOCAL row_security = off;
  SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL IntervalStyle = 'postgres';
  SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex';
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

export interface Table {
  name: string;
  /** Those that are not worked out from others, ready for SQL. */
  columns: string;
}

/** From the catalogue, so a new table is copied without anyone remembering to. */
export function tablesIn(query: Query): Promise<Table[]> {
  return query<Table>(`
    SELECT relname AS name, string_agg(quote_ident(attname), ', ' ORDER BY attnum) AS columns
    FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = to_regnamespace('${SCHEMA}') AND relkind = 'r' AND relname <> '${LEDGER}'
      AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
    GROUP BY relname ORDER BY relname`);
}

/** All that a database holds, as of one moment. */
export async function* readContents(query: Query): AsyncGenerator<Part> {
  const [role] = await query(`SELECT FROM pg_roles WHERE rolname = current_user AND (rolsuper OR rolbypassrls)`);
  if (!role) refuse({ code: 'database.cannot-see-all' });
  await query(`${BEGIN_COPY}; SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY`);
  const { applied: migrations, jobsVersion } = await readSchemaState(query);
  if (!migrations) refuse({ code: 'database.nothing-there' });
  yield { format: FORMAT, migrations, jobs: jobsVersion === undefined ? [] : await unfinishedJobs(query) };

  const tally = new Tally();
  for await (const batch of readBatches(query)) {
    tally.add(batch);
    yield batch;
  }
  const sequences = await query<Tail['sequences'][number]>(`
    SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
    WHERE schemaname = '${SCHEMA}' AND last_value IS NOT NULL AND sequencename <> '${LEDGER}_id_seq' ORDER BY 1`);
  await query('COMMIT');
  yield { totals: tally.totals, sequences };
}

export async function* readBatches(query: Query): AsyncGenerator<Batch> {
  for (const { name: table } of await tablesIn(query)) {
    await query(`DECLARE batches CURSOR FOR SELECT ROW(stored.*)::text FROM ${pg.escapeIdentifier(table)} AS stored`);
    for (;;) {
      const rows = await query<{ row: string }>(`FETCH ${ROWS_AT_ONCE} FROM batches`);
      if (rows.length === 0) break;
      yield { table, rows: rows.map(({ row }) => row) };
    }
    await query('CLOSE batches');
  }
}

/** pg-boss's tables change with its version, so jobs are sent anew instead of copied. */
function unfinishedJobs(query: Query): Promise<Head['jobs']> {
  return query(`SELECT name, data, to_json(start_after) AS "startAfter" FROM ${JOBS_SCHEMA}.job
                WHERE state IN ('created', 'retry', 'active') ORDER BY created_on`);
}
