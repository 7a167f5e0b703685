import { Database } from '#database';
import { ReleaseDigester, ReleaseSigner } from '../gates/index.ts';
import { Configuration, type Feature } from '../setup/index.ts';
import { Digester } from './digester.ts';
import { EvidenceFileRow, SignedWithdrawalRow } from './entities.ts';
import { EvidenceFiles } from './evidence-files.ts';
import { EvidenceController } from './evidence.controller.ts';
import { Signer } from './signer.ts';
import { SigningKeys } from './signing-keys.ts';
import { Statements } from './statements.ts';
import { Withdrawals } from './withdrawals.ts';

export { EvidenceFiles } from './evidence-files.ts';
export { Statements } from './statements.ts';
export { Withdrawals } from './withdrawals.ts';

export const evidence: Feature = {
  entities: [EvidenceFileRow, SignedWithdrawalRow],
  providers: [
    {
      provide: SigningKeys,
      inject: [Database, Configuration],
      useFactory: (database: Database, { signingKey }: Configuration) => SigningKeys.open(database, signingKey),
    },
    { provide: ReleaseDigester, useClass: Digester },
    { provide: ReleaseSigner, useClass: Signer },
    EvidenceFiles,
    Statements,
    Withdrawals,
  ],
  controllers: [EvidenceController],
  exports: [EvidenceFiles, Withdrawals],
};
