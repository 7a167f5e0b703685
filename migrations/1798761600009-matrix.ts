import { immutable, SqlMigration, tenantTable } from './statements.ts';

export class Matrix1798761600009 extends SqlMigration {
  protected readonly statements = [
    tenantTable(
      'matrices',
      `id uuid PRIMARY KEY REFERENCES commissions,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       service text NOT NULL,
       model_check uuid,
       plan json NOT NULL,
       refusals json NOT NULL DEFAULT '{}',
       cancelled boolean NOT NULL DEFAULT false,
       result json,
       started_by text NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now(),
       ended_at timestamptz`,
    ),
    'CREATE INDEX ON matrices (tenant, seq)',
    'CREATE INDEX ON matrices (model_check) WHERE model_check IS NOT NULL',
    immutable('matrices', 'OLD.ended_at IS NOT NULL'),

    // The rows of these two belong to the installation, under a name that no tenant can have.
    tenantTable(
      'model_checks',
      `id uuid PRIMARY KEY,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       candidate text NOT NULL,
       candidate_digest text NOT NULL,
       current_model text NOT NULL,
       services json NOT NULL,
       started_by text NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now()`,
    ),
    immutable('model_checks'),
    tenantTable(
      'model_releases',
      `digest text NOT NULL,
       model text NOT NULL,
       grounds json NOT NULL,
       released_by text NOT NULL,
       released_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (tenant, digest)`,
    ),
    immutable('model_releases'),
  ];
}
