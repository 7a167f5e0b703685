import type { DataSource, QueryRunner } from 'typeorm';
import { EtterprovError } from '#contracts';
import {
  JOBS_SCHEMA,
  JOBS_VERSION,
  type Query,
  readSchemaState,
  refuseNewer,
  SCHEMA,
  type SchemaState,
  TENANT_ROLE,
} from './schema-state.ts';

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
    const { bypassesRowSecurity, isTenantRoleReady, mayChangeJobs } = await readRights(query);
    // pg-boss migrates its own schema as it starts, and would fail less clearly.
    if (state.jobsVersion !== JOBS_VERSION && mayChangeJobs === false) throw new EtterprovError('schema-behind');
    const isCurrent = source.migrations.every(({ constructor }) => state.applied?.includes(constructor.name));
    if (!isCurrent || state.schemas.length < 2 || (bypassesRowSecurity && !isTenantRoleReady))
      await runner.manager.transaction(() => update(runner, bypassesRowSecurity));
    return bypassesRowSecurity ? TENANT_ROLE : 'none';
  } catch (error) {
    const { code, message: text } = error as { code?: string; message: string };
    if (code !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new EtterprovError('schema-behind', {}, [{ code: 'input.custom', params: { text } }]);
  } finally {
    await runner.release();
  }
}

/** pg-boss would make its own schema, but instances that start together can collide in that. */
export function schemaCreation({ schemas }: SchemaState): string[] {
  return [SCHEMA, JOBS_SCHEMA].filter((name) => !schemas.includes(name)).map((name) => `CREATE SCHEMA ${name}`);
}

/** The right to read and write rows, and no more. */
export function grants(schema: string, role: string): string[] {
  return [
    `GRANT USAGE ON SCHEMA ${schema} TO ${role}`,
    `GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${role}`,
  ];
}

async function update(runner: QueryRunner, needsTenantRole: boolean): Promise<void> {
  const { MigrationExecutor } = await import('typeorm');
  await runner.query(MIGRATION_LOCK);
  // Another instance, perhaps a newer one, may have held the lock first.
  const state = await readSchemaState((text) => runner.query(text));
  refuseNewer(state);
  for (const statement of schemaCreation(state)) await runner.query(statement);
  await runner.query(`SET LOCAL search_path = ${SCHEMA}`);
  await new MigrationExecutor(runner.dataSource, runner).executePendingMigrations();
  if (!needsTenantRole) return;
  // Roles belong to the whole server, so another database may be making this one at the same moment.
  await runner.query(`
    DO $$ BEGIN
      IF to_regrole('${TENANT_ROLE}') IS NULL THEN CREATE ROLE ${TENANT_ROLE} NOLOGIN; END IF;
      IF NOT pg_has_role('${TENANT_ROLE}', 'USAGE') THEN GRANT ${TENANT_ROLE} TO CURRENT_USER; END IF;
    EXCEPTION WHEN duplicate_object OR unique_violation THEN NULL;
    END $$;
    ${grants(SCHEMA, TENANT_ROLE).join(';')}`);
}

interface Rights {
  bypassesRowSecurity: boolean;
  isTenantRoleReady: boolean | null;
  /** Null until that schema exists. */
  mayChangeJobs: boolean | null;
}

async function readRights(query: Query): Promise<Rights> {
  const [rights] = await query<Rights>(`
    SELECT rolsuper OR rolbypassrls AS "bypassesRowSecurity",
           has_schema_privilege(to_regnamespace('${JOBS_SCHEMA}'), 'CREATE') AS "mayChangeJobs",
           pg_has_role(tenant_role, 'USAGE') AND (
             SELECT bool_and(has_table_privilege(tenant_role, oid, 'SELECT')) FROM pg_class
             WHERE relnamespace = to_regnamespace('${SCHEMA}') AND relkind = 'r'
           ) AS "isTenantRoleReady"
    FROM pg_roles, to_regrole('${TENANT_ROLE}') AS tenant_role WHERE rolname = current_user`);
  return rights as Rights;
}
