import { type DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { EtterprovError } from '#contracts';
import type { Message } from '#i18n';
import {
  JOBS_SCHEMA,
  JOBS_VERSION,
  type Query,
  readSchemaState,
  refuseNewer,
  SCHEMA,
  type SchemaState,
} from './schema-state.ts';
import { isTenantRoleReady, tenantRoleOf, tenantRoleSetup } from './roles.ts';

const INSUFFICIENT_PRIVILEGE = '42501';

export const MIGRATION_LOCK = `SELECT pg_advisory_xact_lock(hashtext('${SCHEMA}'))`;

/**
 * Brings the schema up to date, one instance at a time. One that is up to date is only read. Returns the role that
 * tenants' transactions must take on: `none` where the connecting role is itself held to row-level security.
 */
export async function migrate(source: DataSource): Promise<string> {
  const runner = source.createQueryRunner();
  const query: Query = (text) => runner.query(text);
  try {
    const state = await readSchemaState(query);
    refuseNewer(state);
    const { role, bypassesRowSecurity, mayChangeJobs } = await readRights(query);
    // pg-boss migrates its own schema as it starts, and would fail less clearly.
    if (state.jobsVersion !== JOBS_VERSION && mayChangeJobs === false) throw new EtterprovError('schema-behind');
    const isCurrent = source.migrations.every(({ constructor }) => state.applied?.includes(constructor.name));
    // One transaction, so that the older version still starts where the role cannot be made.
    await runner.manager.transaction(async () => {
      if (!isCurrent || state.schemas.length < 2) await update(runner);
      if (bypassesRowSecurity && !(await isTenantRoleReady(query, role))) await setUpTenantRole(query, role);
    });
    return bypassesRowSecurity ? tenantRoleOf(role) : 'none';
  } catch (error) {
    throw whereNotAllowed(error, (text) => ({ code: 'input.custom', params: { text } }));
  } finally {
    await runner.release();
  }
}

/** pg-boss would make its own schema, but instances that start together can collide in that. */
export function schemaCreation({ schemas }: SchemaState): string[] {
  return [SCHEMA, JOBS_SCHEMA].filter((name) => !schemas.includes(name)).map((name) => `CREATE SCHEMA ${name}`);
}

async function update(runner: QueryRunner): Promise<void> {
  await runner.query(MIGRATION_LOCK);
  // Another instance, perhaps a newer one, may have held the lock first.
  const state = await readSchemaState((text) => runner.query(text));
  refuseNewer(state);
  for (const statement of schemaCreation(state)) await runner.query(statement);
  await runner.query(`SET LOCAL search_path = ${SCHEMA}`);
  await new MigrationExecutor(runner.dataSource, runner).executePendingMigrations();
}

async function setUpTenantRole(query: Query, role: string): Promise<void> {
  await query(MIGRATION_LOCK);
  await query(tenantRoleSetup(role)).catch((error: unknown) => {
    throw whereNotAllowed(error, () => ({ code: 'database.needs-tenant-role', params: { role } }));
  });
}

function whereNotAllowed(error: unknown, reason: (text: string) => Message): unknown {
  const { code, message } = error as { code?: string; message: string };
  return code === INSUFFICIENT_PRIVILEGE ? new EtterprovError('schema-behind', {}, [reason(message)]) : error;
}

interface Rights {
  role: string;
  bypassesRowSecurity: boolean;
  /** Null until that schema exists. */
  mayChangeJobs: boolean | null;
}

async function readRights(query: Query): Promise<Rights> {
  const [rights] = await query<Rights>(`
    SELECT rolname AS role, rolsuper OR rolbypassrls AS "bypassesRowSecurity",
           has_schema_privilege(to_regnamespace('${JOBS_SCHEMA}'), 'CREATE') AS "mayChangeJobs"
    FROM pg_roles WHERE rolname = current_user`);
  return rights as Rights;
}
