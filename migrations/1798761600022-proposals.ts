import { SqlMigration, tenantTable } from './statements.ts';

export class Proposals1798761600022 extends SqlMigration {
  protected readonly statements = [
    // The test set may not exist yet. `ties` are the digests of the question as it was proposed, and of its original's.
    tenantTable(
      'proposals',
      `id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
       seq bigint GENERATED ALWAYS AS IDENTITY,
       test_set text NOT NULL,
       question text NOT NULL,
       ties text[] NOT NULL,
       split text NOT NULL,
       needs_edit boolean NOT NULL,
       decision text NOT NULL DEFAULT 'waiting',
       revision int NOT NULL DEFAULT 0,
       body json NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now()`,
    ),
    'CREATE INDEX ON proposals (tenant, test_set, seq)',
    'CREATE INDEX ON proposals (tenant, question)',

    tenantTable(
      'proposal_tasks',
      `id uuid PRIMARY KEY REFERENCES series,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       test_set text NOT NULL,
       kind text NOT NULL,
       plan json NOT NULL,
       usage json NOT NULL DEFAULT '[]',
       state text NOT NULL DEFAULT 'running',
       notes json NOT NULL DEFAULT '[]',
       started_by text NOT NULL,
       created_at timestamptz NOT NULL DEFAULT now(),
       ended_at timestamptz`,
    ),
    'CREATE INDEX ON proposal_tasks (tenant, test_set, seq)',
    `CREATE UNIQUE INDEX ON proposal_tasks (tenant, test_set, kind) WHERE state = 'running'`,

    // One call to a model each. An item points at texts and holds none.
    tenantTable(
      'proposal_task_items',
      `task_id uuid NOT NULL REFERENCES proposal_tasks,
       place int NOT NULL,
       item json NOT NULL,
       state text NOT NULL DEFAULT 'waiting',
       proposed int NOT NULL DEFAULT 0,
       dropped text[] NOT NULL DEFAULT '{}',
       PRIMARY KEY (task_id, place)`,
    ),
  ];
}
