import { immutable, SqlMigration, tenantTable } from './statements.ts';

const ATTEMPT_KEY = `
  run_id uuid NOT NULL,
  position int NOT NULL,
  repetition int NOT NULL,
  PRIMARY KEY (run_id, position, repetition)`;

export class Runs1798761600002 extends SqlMigration {
  protected readonly statements = [
    tenantTable(
      'service_test_sets',
      `service text NOT NULL,
       test_set text NOT NULL,
       PRIMARY KEY (tenant, service, test_set),
       FOREIGN KEY (tenant, service) REFERENCES services`,
    ),

    tenantTable(
      'evaluations',
      `id uuid PRIMARY KEY,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       service text NOT NULL,
       concurrency int NOT NULL,
       started_by text NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now(),
       idempotency_key text,
       request_digest text,
       lease_id uuid,
       lease_expires_at timestamptz,
       heartbeat_at timestamptz,
       writes int NOT NULL DEFAULT 0,
       takeovers int NOT NULL DEFAULT 0,
       UNIQUE (tenant, idempotency_key),
       FOREIGN KEY (tenant, service) REFERENCES services`,
    ),
    'CREATE INDEX ON evaluations (tenant, seq)',
    'CREATE INDEX ON evaluations (tenant) WHERE lease_id IS NOT NULL',

    tenantTable('commissions', 'id uuid PRIMARY KEY, kind text NOT NULL, lease_id uuid, lease_expires_at timestamptz'),

    tenantTable(
      'runs',
      `id uuid PRIMARY KEY,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       evaluation_id uuid NOT NULL REFERENCES evaluations,
       commission_id uuid REFERENCES commissions,
       derived_from uuid REFERENCES runs,
       origin_id uuid NOT NULL REFERENCES runs,
       service text NOT NULL,
       spec_hash text NOT NULL,
       test_set text NOT NULL,
       version_id uuid NOT NULL REFERENCES test_set_versions,
       positions int[],
       repetitions int NOT NULL,
       environment text NOT NULL,
       plan json NOT NULL,
       stop_rules json,
       state text NOT NULL DEFAULT 'queued',
       stop json,
       progress json NOT NULL,
       results json,
       metric_groups json,
       ticket_secret uuid NOT NULL DEFAULT gen_random_uuid(),
       scores_due timestamptz,
       scores_awaited jsonb,
       created_at timestamptz NOT NULL DEFAULT now(),
       started_at timestamptz,
       ended_at timestamptz,
       FOREIGN KEY (tenant, service, spec_hash) REFERENCES specs`,
    ),
    'CREATE INDEX ON runs (tenant, seq)',
    'CREATE INDEX ON runs (tenant, service, test_set, seq)',
    'CREATE INDEX ON runs (tenant, service, spec_hash, seq)',
    'CREATE INDEX ON runs (evaluation_id)',
    'CREATE INDEX ON runs (commission_id) WHERE commission_id IS NOT NULL',
    'CREATE INDEX ON runs (derived_from) WHERE derived_from IS NOT NULL',
    `CREATE INDEX ON runs (tenant) WHERE state IN ('queued', 'running', 'waiting-for-scores')`,
    immutable('runs', `OLD.state IN ('completed', 'failed', 'interrupted', 'cancelled')`),

    // Kept only until their run closes. A row without a body is a score that the run waits for.
    tenantTable(
      'late_scores',
      `run_id uuid NOT NULL REFERENCES runs,
       position int NOT NULL,
       repetition int NOT NULL,
       step int NOT NULL,
       evaluator text NOT NULL,
       body json,
       PRIMARY KEY (run_id, position, repetition, step, evaluator)`,
    ),

    // These three take a row for each attempt, so they do without the cost of foreign keys.
    tenantTable(
      'attempts',
      `${ATTEMPT_KEY},
       outcome text NOT NULL,
       invoked_in uuid,
       scored_in uuid,
       judges text NOT NULL,
       metrics jsonb NOT NULL,
       result json NOT NULL`,
    ),
    `CREATE INDEX ON attempts (run_id, outcome, position, repetition) WHERE outcome <> 'passed'`,
    `CREATE INDEX ON attempts (run_id, position, repetition) WHERE result::text LIKE '%"disputed":true%'`,
    tenantTable('answers', `${ATTEMPT_KEY}, body json`),
    tenantTable('attempt_texts', `${ATTEMPT_KEY}, body json NOT NULL`),
  ];
}
