import { immutable, SqlMigration, tenantTable } from './statements.ts';

export class Evidence1798761600006 extends SqlMigration {
  protected readonly statements = [
    // The keys are the installation's, and out of reach of any tenant's transaction.
    `CREATE TABLE signing_keys (
       id text PRIMARY KEY,
       public_key text NOT NULL,
       private_key text,
       origin text NOT NULL,
       first_seen_at timestamptz NOT NULL DEFAULT clock_timestamp());
     CREATE UNIQUE INDEX ON signing_keys ((true)) WHERE private_key IS NOT NULL;
     ALTER TABLE signing_keys ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
     CREATE POLICY no_tenant ON signing_keys USING (coalesce(current_setting('etterprov.tenant', true), '') = '')`,

    tenantTable(
      'evidence_files',
      `service text NOT NULL,
       version int NOT NULL,
       outline json NOT NULL,
       salt_secret text NOT NULL,
       signed text NOT NULL,
       PRIMARY KEY (tenant, service, version),
       FOREIGN KEY (tenant, service, version) REFERENCES service_versions`,
    ),
    // It is mostly digests, which take long to compress and get no smaller.
    'ALTER TABLE evidence_files ALTER signed SET STORAGE EXTERNAL',
    immutable('evidence_files'),
  ];
}
