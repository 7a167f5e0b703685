import { immutable, SqlMigration, tenantTable } from './statements.ts';

/** A condition for a trigger: the row has changed in a column other than these. */
function changedBeyond(...columns: string[]): string {
  const blanks = JSON.stringify(Object.fromEntries(columns.map((column) => [column, null])));
  return `json_populate_record(OLD, '${blanks}')::text <> json_populate_record(NEW, '${blanks}')::text`;
}

export class Retention1798761600010 extends SqlMigration {
  protected readonly statements = [
    tenantTable(
      'retention',
      `days int,
       set_by text NOT NULL,
       set_at timestamptz NOT NULL DEFAULT now(),
       PRIMARY KEY (tenant)`,
    ),

    'ALTER TABLE cases ADD erased boolean NOT NULL DEFAULT false',
    'CREATE INDEX ON cases (tenant, digest) WHERE erased',
    'DROP TRIGGER immutable ON cases',
    immutable('cases', `NOT NEW.erased OR ${changedBeyond('erased', 'id', 'tags')}`),

    'ALTER TABLE runs ADD texts_erased_at timestamptz',
    'CREATE INDEX ON runs (origin_id)',
    'CREATE INDEX ON runs (tenant, ended_at) WHERE derived_from IS NULL AND texts_erased_at IS NULL',
    'DROP TRIGGER immutable ON runs',
    immutable(
      'runs',
      `OLD.state IN ('completed', 'failed', 'interrupted', 'cancelled')
       AND ${changedBeyond('texts_erased_at', 'metric_groups')}`,
    ),
  ];
}
