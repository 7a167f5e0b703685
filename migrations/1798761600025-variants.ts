import { SqlMigration } from './statements.ts';

export class Variants1798761600025 extends SqlMigration {
  protected readonly statements = [
    // A variant is paired with its original by what they expect, where their group has several.
    'ALTER TABLE cases ADD variant text, ADD expected_digest text',
    'CREATE INDEX variants ON cases (test_set, group_digest) WHERE variant IS NOT NULL',
  ];
}
