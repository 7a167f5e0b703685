import type { MigrationInterface, QueryRunner } from 'typeorm';

export const CURRENT_TENANT = `nullif(current_setting('etterprov.tenant', true), '')`;

/** Migrations only go forward: the way back is a backup. */
export abstract class SqlMigration implements MigrationInterface {
  protected abstract readonly statements: string[];

  /** For printing. */
  get sql(): readonly string[] {
    return this.statements;
  }

  async up(runner: QueryRunner): Promise<void> {
    for (const statement of this.statements) await runner.query(statement);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Etterprov migrations cannot be reverted. Restore a backup.'));
  }
}

/**
 * A table whose rows belong to the transaction's tenant. Users' texts go in `json` columns, since `text` and `jsonb`
 * refuse the NUL characters that models do send.
 */
export function tenantTable(name: string, columns: string): string {
  return `
    CREATE TABLE ${name} (tenant text NOT NULL DEFAULT ${CURRENT_TENANT}, ${columns});
    ALTER TABLE ${name} ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
    CREATE POLICY tenant_only ON ${name} USING (tenant = (SELECT ${CURRENT_TENANT}))`;
}

export function immutable(table: string, when = 'true'): string {
  return `CREATE TRIGGER immutable BEFORE UPDATE ON ${table} FOR EACH ROW WHEN (${when}) EXECUTE FUNCTION refuse_change()`;
}
