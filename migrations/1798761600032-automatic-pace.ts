import { SqlMigration } from './statements.ts';

export class AutomaticPace1798761600032 extends SqlMigration {
  protected readonly statements = ['ALTER TABLE evaluations ALTER concurrency DROP NOT NULL'];
}
