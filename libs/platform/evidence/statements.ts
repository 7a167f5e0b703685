import { Injectable } from '@nestjs/common';
import { type Claim, type EvidenceFormat, type SignedStatement, STATEMENT_FORMAT } from '#contracts';
import type { Transaction } from '#database';
import { type ExportedFile, fileOf, signStatement, statementReport, verifyStatement, wordedStatement } from '#formats';
import type { Language } from '#i18n';
import type { Caller } from '../access/index.ts';
import { auditHead } from '../audit/index.ts';
import { VERSION } from '../setup/index.ts';
import { SigningKeys } from './signing-keys.ts';

/** Signs what a tenant says of a service with the key that signs its evidence, and hands that out. */
@Injectable()
export class Statements {
  constructor(private readonly keys: SigningKeys) {}

  /** Call it after `audit`, so that the statement points at its own entry in the log. */
  async sign(transaction: Transaction, claim: Claim): Promise<SignedStatement> {
    const head = {
      format: STATEMENT_FORMAT,
      tenant: transaction.tenant,
      signedAt: new Date().toISOString(),
      etterprovVersion: VERSION,
      audit: await auditHead(transaction),
    } as const;
    return signStatement({ ...head, ...claim }, this.keys.privateKey);
  }

  /** The signed file, or the report that is made from it. */
  async file(
    caller: Caller,
    signed: SignedStatement,
    { format, language = caller.language ?? 'en' }: { format: EvidenceFormat; language?: Language },
  ): Promise<ExportedFile> {
    const { stem } = wordedStatement(language, signed.statement);
    if (format === 'json') return fileOf(stem, format, [`${JSON.stringify(signed, null, 1)}\n`]);
    const verification = verifyStatement(signed, await this.keys.ids(caller));
    return fileOf(stem, format, [statementReport(verification, language, 'installation')]);
  }
}
