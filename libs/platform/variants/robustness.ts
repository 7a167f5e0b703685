import { Injectable } from '@nestjs/common';
import { parse, type ProposedRobustness, RobustnessRequest } from '#contracts';
import { Database } from '#database';
import { robustnessCases, robustnessRules, saidIn } from '#rules';
import type { Caller } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { addProposals, cannotPropose, demandFor } from '../proposals/index.ts';
import { linkTestSets } from '../runs/index.ts';
import { findService, refuseIfArchived } from '../services/index.ts';
import { VersionWriter } from '../test-sets/index.ts';

/** Proposes the built-in robustness cases, so that someone who knows the service keeps those that fit it. */
@Injectable()
export class Robustness {
  constructor(
    private readonly database: Database,
    private readonly writer: VersionWriter,
  ) {}

  async propose(caller: Caller, testSet: string, request: RobustnessRequest): Promise<ProposedRobustness> {
    demandFor(caller, testSet, 'manage');
    const { languages, secret, service } = parse(RobustnessRequest, request);
    await this.writer.refuseIfClosed(caller, testSet);
    const cases = robustnessCases(languages, secret);
    if (cases.some(({ steps: [step = {}] }) => saidIn(step).toLowerCase().includes(secret.toLowerCase())))
      throw cannotPropose(testSet, [{ code: 'variants.refusal.secret-asked' }]);

    return this.database.inTenant(caller.tenant, async (transaction) => {
      if (service) {
        await findService(transaction, service);
        await refuseIfArchived(transaction, { service });
      }
      const isLinked = service !== undefined && (await linkTestSets(transaction, service, [testSet]));
      const proposals = cases.map((testCase) => ({
        case: testCase,
        origin: { kind: 'built-in', model: 'Claude' } as const,
      }));
      const proposed = await addProposals(transaction, testSet, proposals);
      if (isLinked) await audit(transaction, caller, { action: 'test-set-linked', subject: { service, testSet } });
      if (proposed > 0)
        await audit(transaction, caller, {
          action: 'robustness-proposed',
          subject: { testSet },
          details: { proposed },
        });
      return { proposed, rules: robustnessRules(testSet) };
    });
  }
}
