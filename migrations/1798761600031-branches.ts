import { SqlMigration } from './statements.ts';

export class Branches1798761600031 extends SqlMigration {
  protected readonly statements = [
    // Null for the main line. `cases.branch` is that of the version that brought the wording.
    'ALTER TABLE test_set_versions ADD branch text',
    'ALTER TABLE cases ADD branch text',
    'ALTER TABLE runs ADD branch text',
  ];
}
