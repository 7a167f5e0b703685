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
       service text GENERATED ALWAYS AS (subject->>'service') STORED,
       test_set text GENERATED ALWAYS AS (subject->>'testSet') STORED,
       run text GENERATED ALWAYS AS (subject->>'run') STORED,
       PRIMARY KEY (tenant, seq)`,
    ),
    ...['action', 'actor', 'service', 'test_set', 'run'].map(
      (column) => `CREATE INDEX ON audit_log (tenant, ${column}, seq) WHERE ${column} IS NOT NULL`,
    ),
    'CREATE INDEX ON audit_log (tenant, at)',
    `CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_log
     FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()`,
    // Also for a session that says it is replicating, which ordinary triggers let pass.
    'ALTER TABLE audit_log ENABLE ALWAYS TRIGGER append_only',
  ];
}
