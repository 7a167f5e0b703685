import { SqlMigration, tenantTable } from './statements.ts';

export class Watches1798761600026 extends SqlMigration {
  protected readonly statements = [
    // The row outlives its settings, since the seed must: it decides the sample, and salts the senders' ids.
    // `id` names the series that scores its live answers, and `is_scoring` says that a job for that is queued.
    tenantTable(
      'watches',
      `service text NOT NULL,
       id uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
       seed uuid NOT NULL DEFAULT gen_random_uuid(),
       settings json NOT NULL,
       days int NOT NULL,
       language text NOT NULL,
       revision int NOT NULL DEFAULT 1,
       saved_by text NOT NULL,
       saved_at timestamptz NOT NULL DEFAULT now(),
       is_scoring boolean NOT NULL DEFAULT false,
       sums json,
       heard_at timestamptz NOT NULL DEFAULT now(),
       share_raised json,
       PRIMARY KEY (tenant, service)`,
    ),

    // One time of the schedule, and a series. It gets its plan when it begins.
    tenantTable(
      'watch_rounds',
      `id uuid PRIMARY KEY,
       service text NOT NULL,
       due_at timestamptz NOT NULL,
       plan json,
       refusals json NOT NULL DEFAULT '{}',
       results json NOT NULL DEFAULT '[]',
       began_at timestamptz,
       ended_at timestamptz`,
    ),
    'CREATE UNIQUE INDEX ON watch_rounds (tenant, service) WHERE ended_at IS NULL',
    'CREATE INDEX ON watch_rounds (tenant, service, began_at)',

    // An erased answer keeps its row without its texts, so that sending it again does not bring it back.
    tenantTable(
      'live_answers',
      `key uuid PRIMARY KEY,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       service text NOT NULL,
       at timestamptz NOT NULL,
       received_at timestamptz NOT NULL DEFAULT now(),
       outcome text NOT NULL,
       tries int NOT NULL DEFAULT 0,
       helpful boolean,
       simulated boolean NOT NULL,
       is_locked boolean NOT NULL,
       exchange json,
       comment json,
       scoring json`,
    ),
    'CREATE INDEX ON live_answers (tenant, seq)',
    'CREATE INDEX ON live_answers (tenant, service, seq)',
    'CREATE INDEX ON live_answers (tenant, service, at)',
    `CREATE INDEX ON live_answers (tenant, service, tries, seq) WHERE outcome = 'waiting'`,

    // Counts hold no text, and are kept for good.
    tenantTable(
      'live_days',
      `service text NOT NULL,
       day date NOT NULL,
       passed int NOT NULL,
       failed int NOT NULL,
       unscored int NOT NULL,
       simulated boolean NOT NULL,
       PRIMARY KEY (tenant, service, day)`,
    ),

    // `subject` tells one trouble from another of its kind, so that each has one alarm for as long as it lasts.
    tenantTable(
      'alarms',
      `id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
       seq bigint GENERATED ALWAYS AS IDENTITY,
       service text NOT NULL,
       source text NOT NULL,
       kind text NOT NULL,
       subject text NOT NULL,
       facts json NOT NULL,
       since timestamptz NOT NULL,
       raised_at timestamptz NOT NULL DEFAULT clock_timestamp(),
       ended_at timestamptz,
       acknowledgement json`,
    ),
    'CREATE INDEX ON alarms (tenant, service, seq)',

    'ALTER TABLE proposals ADD live_answer uuid',
    'CREATE INDEX ON proposals (tenant, live_answer) WHERE live_answer IS NOT NULL',
  ];
}
