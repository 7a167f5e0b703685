import { SqlMigration } from './statements.ts';

export class CaseOrigins1798761600023 extends SqlMigration {
  // What proposed a case and which model wrote it. It holds no text, so evidence can say so also after an erasure.
  protected readonly statements = ['ALTER TABLE cases ADD origin jsonb'];
}
