import { SqlMigration, tenantTable } from './statements.ts';

export class Documents1798761600024 extends SqlMigration {
  protected readonly statements = [
    // Only the text of the latest version is kept, and never the file. The test set may not exist yet.
    tenantTable(
      'documents',
      `id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
       test_set text NOT NULL,
       name text NOT NULL,
       version int NOT NULL DEFAULT 1,
       digest text NOT NULL,
       pages int,
       blank_pages int NOT NULL,
       uploaded_by text NOT NULL,
       uploaded_at timestamptz NOT NULL DEFAULT now(),
       UNIQUE (tenant, test_set, name)`,
    ),
    // The readers take out the characters that `text` refuses.
    tenantTable(
      'document_passages',
      `seq bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
       document_id uuid NOT NULL REFERENCES documents,
       number int NOT NULL,
       page int,
       text text NOT NULL,
       words text NOT NULL,
       UNIQUE (document_id, number)`,
    ),
  ];
}
