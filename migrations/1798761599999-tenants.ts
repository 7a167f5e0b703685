import { CURRENT_TENANT, SqlMigration } from './statements.ts';

export class Tenants1798761599999 extends SqlMigration {
  protected readonly statements = [
    `CREATE TABLE tenants (tenant text PRIMARY KEY DEFAULT ${CURRENT_TENANT})`,
    'ALTER TABLE tenants ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY',
    `CREATE POLICY own_name ON tenants FOR INSERT WITH CHECK (tenant = ${CURRENT_TENANT})`,
    `CREATE POLICY named_purpose ON tenants FOR SELECT USING (current_setting('etterprov.purpose', true) <> '')`,
  ];
}
