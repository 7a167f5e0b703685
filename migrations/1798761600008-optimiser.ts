import { SqlMigration, tenantTable } from './statements.ts';

export class Optimiser1798761600008 extends SqlMigration {
  protected readonly statements = [
    tenantTable(
      'optimiser_services',
      'service text NOT NULL, PRIMARY KEY (tenant, service), FOREIGN KEY (tenant, service) REFERENCES services',
    ),

    tenantTable(
      'optimisations',
      `id uuid PRIMARY KEY REFERENCES commissions,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       service text NOT NULL,
       test_set text NOT NULL,
       version_id uuid NOT NULL REFERENCES test_set_versions,
       plan json NOT NULL,
       progress json NOT NULL,
       choice text,
       state text NOT NULL DEFAULT 'running',
       conclusion text,
       notes json NOT NULL DEFAULT '[]',
       decision json,
       started_by text NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now(),
       ended_at timestamptz,
       FOREIGN KEY (tenant, service) REFERENCES services`,
    ),
    'CREATE INDEX ON optimisations (tenant, service, seq)',
    `CREATE UNIQUE INDEX ON optimisations (tenant, service) WHERE state = 'running'`,

    // A proposing model's reasons, by spec hash. They may quote a case or an answer, so erasure deletes the row.
    tenantTable(
      'optimisation_reasons',
      'optimisation_id uuid PRIMARY KEY REFERENCES optimisations, body json NOT NULL',
    ),
  ];
}
