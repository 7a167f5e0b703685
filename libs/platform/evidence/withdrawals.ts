import { Injectable } from '@nestjs/common';
import { IsNull, LessThanOrEqual } from 'typeorm';
import { EtterprovError, NewWithdrawal, parse, StatementQuery, type VersionSummary } from '#contracts';
import { Database } from '#database';
import { type ExportedFile, wellFormed } from '#formats';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { announce } from '../events/index.ts';
import { versionSummary } from '../gates/index.ts';
import { findPublished, lockService, markWithdrawn, publishedVersions, versionInUse } from '../services/index.ts';
import { SignedWithdrawalRow } from './entities.ts';
import { Statements } from './statements.ts';

@Injectable()
export class Withdrawals {
  constructor(
    private readonly database: Database,
    private readonly statements: Statements,
  ) {}

  /**
   * Earlier versions of the very same spec go with it, or it could come back into use under another number. A version
   * that is already withdrawn keeps its first reason.
   */
  async withdraw(
    caller: Caller,
    service: string,
    number: number | string,
    request: NewWithdrawal,
  ): Promise<VersionSummary> {
    demand(caller, 'publish');
    const { reason } = wellFormed(parse(NewWithdrawal, request));
    const { actor } = caller;
    return this.database.inTenant(caller.tenant, async (transaction) => {
      await lockService(transaction, service, { evenIfArchived: true });
      const named = await findPublished(transaction, service, number);
      if (named.withdrawal) return versionSummary(named);

      const { specHash } = named;
      const withdrawal = { reason, withdrawnBy: actor, withdrawnAt: new Date().toISOString() };
      const alike = { service, specHash, version: LessThanOrEqual(named.version), withdrawal: IsNull() };
      const rows = await publishedVersions(transaction, alike);
      for (const row of rows) await markWithdrawn(transaction, row, withdrawal);

      const inUse = (await versionInUse(transaction, service))?.version ?? null;
      for (const { version } of rows) {
        announce(transaction, 'version-withdrawn', { service, specHash, version, actor, reason, inUse });
        const subject = { service, version };
        await audit(transaction, caller, {
          action: 'version-withdrawn',
          subject,
          reason,
          details: { specHash, inUse },
        });
        const signed = await this.statements.sign(transaction, {
          kind: 'withdrawal',
          ...subject,
          specHash,
          ...withdrawal,
        });
        await transaction.insert(SignedWithdrawalRow, { ...subject, signed });
      }
      return { ...versionSummary(named), withdrawal };
    });
  }

  async export(
    caller: Caller,
    service: string,
    number: number | string,
    query: StatementQuery = {},
  ): Promise<ExportedFile> {
    demand(caller, 'view');
    const choice = parse(StatementQuery, query);
    const { signed } = await this.database.inTenant(caller.tenant, async (transaction) => {
      const { version } = await findPublished(transaction, service, number);
      const row = await transaction.table(SignedWithdrawalRow).findOneBy({ service, version });
      if (!row) throw new EtterprovError('version-not-withdrawn', { service, version });
      return row;
    });
    return this.statements.file(caller, signed, choice);
  }
}
