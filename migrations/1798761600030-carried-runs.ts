import { SqlMigration, tenantTable } from './statements.ts';

export class CarriedRuns1798761600030 extends SqlMigration {
  protected readonly statements = [
    'ALTER TABLE runs ADD carried_origin uuid REFERENCES runs',
    'CREATE INDEX ON runs (carried_origin) WHERE carried_origin IS NOT NULL',

    // Where each answer that a run carried over was given. It holds no text, so it outlives an erasure.
    tenantTable(
      'carried_answers',
      `run_id uuid NOT NULL,
       position int NOT NULL,
       repetition int NOT NULL,
       answered_in uuid NOT NULL,
       PRIMARY KEY (run_id, position, repetition)`,
    ),
  ];
}
