import { immutable, SqlMigration, tenantTable } from './statements.ts';

/** A rubric's name, `@` and its version. Empty for all else that a judge is asked. */
const TOPIC = `ADD topic text NOT NULL DEFAULT ''`;

export class Rubrics1798761600021 extends SqlMigration {
  protected readonly statements = [
    tenantTable(
      'rubrics',
      `name text NOT NULL,
       version int NOT NULL,
       body json NOT NULL,
       created_by text NOT NULL,
       created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
       PRIMARY KEY (tenant, name, version)`,
    ),
    immutable('rubrics'),
    `ALTER TABLE test_sets ADD defaults json NOT NULL DEFAULT '{}'`,
    `ALTER TABLE labels ${TOPIC}`,
    `ALTER TABLE label_imports ${TOPIC}`,
    `ALTER TABLE sampled_answers ${TOPIC}, DROP CONSTRAINT sampled_answers_pkey, ADD PRIMARY KEY (run_id, topic, rank)`,
  ];
}
