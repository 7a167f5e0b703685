import { SqlMigration, tenantTable } from './statements.ts';

export class Verdicts1798761600029 extends SqlMigration {
  protected readonly statements = [
    // Which attempt's texts hold a judge's verdict on a question. `key` is a salted digest of the judge and the question.
    tenantTable(
      'verdicts',
      `key uuid NOT NULL,
       seq bigint GENERATED ALWAYS AS IDENTITY,
       run_id uuid NOT NULL,
       position int NOT NULL,
       repetition int NOT NULL,
       PRIMARY KEY (key, seq)`,
    ),
    'CREATE INDEX ON verdicts (run_id, position)',
  ];
}
