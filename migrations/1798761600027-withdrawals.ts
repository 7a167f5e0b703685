import { immutable, SqlMigration, tenantTable } from './statements.ts';

export class Withdrawals1798761600027 extends SqlMigration {
  protected readonly statements = [
    // A version's one change is that it is withdrawn, once.
    `ALTER TABLE service_versions ADD withdrawal json;
     DROP TRIGGER immutable ON service_versions;
     CREATE TRIGGER immutable BEFORE UPDATE OF
       tenant, service, version, spec_hash, spec, decision, override, recorded, published_by, published_at
       ON service_versions FOR EACH ROW EXECUTE FUNCTION refuse_change();
     CREATE TRIGGER withdrawn_once BEFORE UPDATE ON service_versions
       FOR EACH ROW WHEN (OLD.withdrawal IS NOT NULL) EXECUTE FUNCTION refuse_change()`,

    tenantTable(
      'signed_withdrawals',
      `service text NOT NULL,
       version int NOT NULL,
       signed json NOT NULL,
       PRIMARY KEY (tenant, service, version),
       FOREIGN KEY (tenant, service, version) REFERENCES service_versions`,
    ),
    immutable('signed_withdrawals'),
  ];
}
