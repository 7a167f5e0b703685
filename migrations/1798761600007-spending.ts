import { SqlMigration, tenantTable } from './statements.ts';

export class Spending1798761600007 extends SqlMigration {
  protected readonly statements = [
    tenantTable('monthly_caps', 'amount numeric NOT NULL, currency text NOT NULL, PRIMARY KEY (tenant)'),

    // In both tables, calls of unknown cost stand under the currency ''.
    tenantTable(
      'monthly_totals',
      `month text NOT NULL,
       currency text NOT NULL,
       amount numeric NOT NULL,
       PRIMARY KEY (tenant, month, currency)`,
    ),
    tenantTable(
      'spending',
      `month text NOT NULL,
       service text NOT NULL,
       model text NOT NULL,
       purpose text NOT NULL,
       currency text NOT NULL,
       amount numeric NOT NULL,
       estimated boolean NOT NULL,
       partial boolean NOT NULL,
       calls bigint NOT NULL,
       unmetered bigint NOT NULL,
       unpriced bigint NOT NULL,
       input_tokens bigint NOT NULL,
       output_tokens bigint NOT NULL,
       PRIMARY KEY (tenant, month, service, model, purpose, currency)`,
    ),
  ];
}
