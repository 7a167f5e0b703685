import { Injectable } from '@nestjs/common';
import { EtterprovError, type RubricVersion } from '#contracts';
import type { Transaction } from '#database';
import { metricOfRubric } from '#rules';
import { type Caller, may } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import type { RubricUsers } from '../rubrics/index.ts';
import { lockService } from '../services/index.ts';
import { testSetsWith } from '../test-sets/index.ts';
import { currentGate, GateRow } from './entities.ts';
import { servicesGatedBy } from './gated-cases.ts';

/** A rubric that a gate reads is a part of that gate, so a change of it makes a new version of the gate. */
@Injectable()
export class GatedRubrics implements RubricUsers {
  async of(transaction: Transaction, rubric: string): ReturnType<RubricUsers['of']> {
    const testSets = await testSetsWith(transaction, metricOfRubric(rubric));
    const services = new Set<string>();
    for (const testSet of testSets)
      for (const service of await servicesGatedBy(transaction, testSet)) services.add(service);
    return { testSets, gatedServices: [...services].sort() };
  }

  async admit(
    transaction: Transaction,
    caller: Caller,
    { rubric, version: rubricVersion }: RubricVersion,
  ): Promise<void> {
    const { gatedServices } = await this.of(transaction, rubric);
    if (gatedServices.length > 0 && !may(caller, 'manage-gates'))
      throw new EtterprovError('gated-rubric', { rubric, permission: 'manage-gates' });
    // A release that is being made holds its service, so it is decided on one version throughout.
    for (const service of gatedServices) await lockService(transaction, service);
    for (const service of gatedServices) {
      const { gate, testSets, version: earlier } = (await currentGate(transaction, service)) as GateRow;
      const version = earlier + 1;
      await transaction.insert(GateRow, { service, version, gate, testSets, createdBy: caller.actor });
      const details = { gateVersion: version, ...gate, rubric, rubricVersion };
      await audit(transaction, caller, { action: 'gate-saved', subject: { service }, details });
    }
  }
}
