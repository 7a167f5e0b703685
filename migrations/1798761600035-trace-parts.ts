import { SqlMigration, tenantTable } from './statements.ts';

export class TraceParts1798761600035 extends SqlMigration {
  protected readonly statements = [
    // Questions and passages that wait for the export with their answer.
    tenantTable(
      'trace_parts',
      `key text NOT NULL,
       digest text NOT NULL,
       seq bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
       received_at timestamptz NOT NULL DEFAULT now(),
       sealed text NOT NULL,
       PRIMARY KEY (tenant, key, digest)`,
    ),
  ];
}
