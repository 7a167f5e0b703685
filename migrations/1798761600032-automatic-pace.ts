import { SqlMigration } from './statements.ts';

export class AutomaticPace1798761600032 extends SqlMigration {
  protected readonly statements = [
    'ALTER TABLE evaluations ALTER concurrency DROP NOT NULL',
    // Each commit rewrites a run's row. With room on its page, the old versions are cleared there and no index is touched.
    'ALTER TABLE runs SET (fillfactor = 50)',
  ];
}
