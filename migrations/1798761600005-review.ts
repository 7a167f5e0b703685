import { immutable, SqlMigration, tenantTable } from './statements.ts';

/** The run in which the service was called, and the attempt's place in it. */
const ANSWER = `
  invoked_in uuid NOT NULL,
  position int NOT NULL,
  repetition int NOT NULL`;

export class Review1798761600005 extends SqlMigration {
  protected readonly statements = [
    tenantTable(
      'sampled_answers',
      `run_id uuid NOT NULL REFERENCES runs,
       rank int NOT NULL,
       ${ANSWER},
       shown_to text,
       shown_at timestamptz,
       verdict text,
       PRIMARY KEY (run_id, rank)`,
    ),
    immutable('sampled_answers', 'OLD.verdict IS NOT NULL'),

    tenantTable(
      'label_imports',
      `id uuid PRIMARY KEY,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       origin_id uuid NOT NULL REFERENCES runs,
       made_by text NOT NULL,
       source text NOT NULL,
       labels int NOT NULL,
       calibrates boolean NOT NULL,
       created_by text NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now()`,
    ),
    'CREATE INDEX ON label_imports (origin_id, seq)',
    immutable('label_imports'),

    tenantTable('label_salts', 'salt uuid NOT NULL DEFAULT gen_random_uuid(), PRIMARY KEY (tenant)'),
    immutable('label_salts'),

    // A label names no judge and holds no text, so it outlives both.
    tenantTable(
      'labels',
      `seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
       origin_id uuid NOT NULL,
       ${ANSWER},
       digest text NOT NULL,
       verdict text NOT NULL,
       made_by text NOT NULL,
       calibrates boolean NOT NULL,
       import_id uuid,
       created_by text NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now()`,
    ),
    'CREATE INDEX ON labels (origin_id, position, repetition)',
    'CREATE INDEX ON labels (tenant, digest)',
    immutable('labels'),
  ];
}
