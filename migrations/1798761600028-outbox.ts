import { SqlMigration, tenantTable } from './statements.ts';

export class Outbox1798761600028 extends SqlMigration {
  protected readonly statements = [
    // A row is one event for one webhook. It waits for as long as it has a `due_at`.
    tenantTable(
      'outbox',
      `id uuid NOT NULL DEFAULT gen_random_uuid(),
       webhook text NOT NULL,
       event json NOT NULL,
       created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
       due_at timestamptz DEFAULT clock_timestamp(),
       tries int NOT NULL DEFAULT 0,
       failure json,
       failed_at timestamptz,
       delivered_at timestamptz,
       PRIMARY KEY (tenant, id)`,
    ),
    'CREATE INDEX ON outbox (tenant, webhook, due_at) WHERE due_at IS NOT NULL',
  ];
}
