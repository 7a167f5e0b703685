import { Database } from '#database';
import { AuditLog } from '#platform';

/** Oldest first. */
export async function entriesOf(world, query) {
  return (await world.host.get(AuditLog).list(world.caller, { limit: 1000, ...query })).items.toReversed();
}

/** As the owner of the tables, who can switch their triggers off. */
export function withoutTriggers(world, table, statement) {
  const always = table === 'audit_log' ? 'ALWAYS TRIGGER append_only' : 'TRIGGER immutable';
  return world.host.get(Database).outsideTenants(
    `SET LOCAL search_path = etterprov; ALTER TABLE ${table} DISABLE TRIGGER USER;
     ${statement} AND tenant = '${world.tenant}'; ALTER TABLE ${table} ENABLE ${always}`,
  );
}

/** Every row of every table, the job queue's too. */
export async function dump(world) {
  const database = world.host.get(Database);
  const { rows: tables } = await database.outsideTenants(
    `SELECT format('%I.%I', schemaname, tablename) AS name FROM pg_tables WHERE schemaname LIKE 'etterprov%'`,
  );
  const selects = tables.map(({ name }) => `SELECT '${name} ' || t::text AS line FROM ${name} AS t`);
  return (await database.outsideTenants(selects.join(' UNION ALL '))).rows.map(({ line }) => line);
}
