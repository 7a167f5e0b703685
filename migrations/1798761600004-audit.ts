import { SqlMigration, tenantTable } from './statements.ts';

export class Audit1798761600004 extends SqlMigration {
  protected readonly statements = [
    tenantTable(
      'audit_log',
      `seq int NOT NULL,
       at timestamptz(3) NOT NULL,
       actor text NOT NULL,
       action text NOT NULL,
       subject jsonb NOT NULL,
       reason json,
       details json NOT NULL,
       previous text NOT NULL,
       hash text NOT NULL,
       PRIMARY KEY (tenant, seq)`,
    ),
    'CREATE INDEX ON audit_log (tenant, action, seq)',
    'CREATE INDEX ON audit_log (tenant, actor, action, at)',
    `CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log
     FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()`,
    // Also for a session that says it is replicating, which ordinary triggers let pass.
    'ALTER TABLE audit_log ENABLE ALWAYS TRIGGER append_only',
  ];
}
