import { Injectable } from '@nestjs/common';
import {
  type AttachedText,
  EtterprovError,
  type EvidenceOutline,
  EvidenceQuery,
  type EvidenceVerification,
  parse,
  parseField,
  type SignedCore,
  type SignedEvidence,
  type SigningKeyList,
  VersionNumber,
} from '#contracts';
import { Database, type Transaction } from '#database';
import {
  evidenceJson,
  evidenceReport,
  type ExportedFile,
  fileOf,
  statusOf,
  type Verification,
  verifyEvidence,
} from '#formats';
import { type Caller, demand, may, reasonFor, withPermissions } from '../access/index.ts';
import { audit, auditHoldoutRead } from '../audit/index.ts';
import { findService } from '../services/index.ts';
import { findVersion } from '../test-sets/index.ts';
import { Attachments } from './attachments.ts';
import { EvidenceFileRow, SignedWithdrawalRow } from './entities.ts';
import { SigningKeys } from './signing-keys.ts';

/** Hands out what was signed at publishing. A withdrawn version's file always comes with its withdrawal. */
@Injectable()
export class EvidenceFiles {
  constructor(
    private readonly database: Database,
    private readonly keys: SigningKeys,
  ) {}

  async outline(caller: Caller, service: string, version: number | string): Promise<EvidenceOutline> {
    return (await this.read(caller, service, version, ['outline'])).outline;
  }

  /** Of the stored file without its texts, against the installation's own keys. */
  async verify(caller: Caller, service: string, version: number | string): Promise<EvidenceVerification> {
    const row = await this.read(caller, service, version, ['version', 'signed']);
    const verification = await this.verified(caller, await this.withWithdrawal(caller, service, row), []);
    const { keyId, problems } = verification;
    return { status: statusOf(verification), keyId, problems: problems.map((problem) => reasonFor(caller, problem)) };
  }

  async export(
    caller: Caller,
    service: string,
    version: number | string,
    query: EvidenceQuery = {},
  ): Promise<ExportedFile> {
    demand(caller, 'view');
    const { format, texts, language = caller.language ?? 'en' } = parse(EvidenceQuery, query);
    const row = await this.read(caller, service, version, ['version', 'signed', 'saltSecret']);
    const signed = await this.withWithdrawal(caller, service, row);
    const { core } = signed;
    // A report is passed around, so it holds nothing of the holdout, whoever asks for it.
    const reader = format === 'html' ? withPermissions(caller, 'view') : caller;
    await this.database.inTenant(caller.tenant, async (transaction) => {
      if (texts === 'permitted') await auditHoldoutIn(transaction, reader, core);
      const subject = { service, version: row.version };
      await audit(transaction, caller, { action: 'evidence-exported', subject, details: { format, texts } });
    });

    const stem = `${service}-v${row.version}-evidence`;
    const attachments = texts === 'none' ? undefined : new Attachments(this.database, reader, core, row.saltSecret);
    if (format === 'json') return fileOf(stem, format, evidenceJson(signed, attachments?.all() ?? []));

    const attached = (await attachments?.ofExamples()) ?? [];
    return fileOf(stem, format, [
      evidenceReport(await this.verified(caller, signed, attached), language, 'installation'),
    ]);
  }

  signingKeys(caller: Caller): Promise<SigningKeyList> {
    return this.keys.list(caller);
  }

  private async verified(caller: Caller, signed: SignedEvidence, texts: AttachedText[]): Promise<Verification> {
    return verifyEvidence({ ...signed, texts }, await this.keys.ids(caller));
  }

  private async withWithdrawal(
    { tenant }: Caller,
    service: string,
    { version, signed }: Pick<EvidenceFileRow, 'version' | 'signed'>,
  ): Promise<SignedEvidence> {
    const row = await this.database.inTenant(tenant, (transaction) =>
      transaction.table(SignedWithdrawalRow).findOneBy({ service, version }),
    );
    return { ...(JSON.parse(signed) as SignedEvidence), withdrawal: row?.signed };
  }

  private async read<Column extends keyof EvidenceFileRow>(
    caller: Caller,
    service: string,
    version: number | string,
    columns: Column[],
  ): Promise<Pick<EvidenceFileRow, Column>> {
    demand(caller, 'view');
    const row = await this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      return transaction.table(EvidenceFileRow).findOne({
        select: Object.fromEntries(['service', ...columns].map((column) => [column, true])),
        where: { service, version: parseField('version', VersionNumber, version) },
      });
    });
    if (!row) throw new EtterprovError('version-not-found', { service });
    return row;
  }
}

async function auditHoldoutIn(transaction: Transaction, caller: Caller, { testSets, runs }: SignedCore): Promise<void> {
  if (!may(caller, 'view-holdout')) return;
  for (const { name: testSet, version } of testSets) {
    // A case counts as holdout also in the versions where it was open, once the latest has it there.
    const versions = new Set([
      undefined,
      version,
      ...runs.flatMap((run) => (run.testSet === testSet ? run.testSetVersion : [])),
    ]);
    for (const each of versions) {
      const { holdoutCases } = await findVersion(transaction, testSet, each);
      if (holdoutCases > 0) await auditHoldoutRead(transaction, caller, { testSet, version });
    }
  }
}
