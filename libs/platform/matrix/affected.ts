import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '#database';
import { currentGate } from '../gates/index.ts';
import { INSTALLATION, Models } from '../model-policy/index.ts';
import { linkedTestSets } from '../runs/index.ts';
import { publishedVersion, type ResolvedSpec, serviceNames, Specs } from '../services/index.ts';
import { sha256 } from '../setup/index.ts';
import { findVersion } from '../test-sets/index.ts';
import type { CheckEntry } from './entities.ts';

export interface Affected extends CheckEntry {
  spec: ResolvedSpec;
  /** The model, as the spec declares it. */
  inPlaceOf: string;
}

/** Finds the services that use a model, in every tenant. */
@Injectable()
export class AffectedServices {
  constructor(
    private readonly database: Database,
    private readonly specs: Specs,
    private readonly models: Models,
  ) {}

  async tenants(): Promise<string[]> {
    const all = await this.database.acrossTenants('check or release a model');
    return all.filter((tenant) => tenant !== INSTALLATION);
  }

  /** By the published version, or the draft of a service that has none. A fallback counts. */
  async by(model: string): Promise<Affected[]> {
    const { client } = this.models;
    const isMeant = (name: string): boolean =>
      name === model || (!client.resolve(name) && name === client.resolve(model)?.id);
    const affected: Affected[] = [];
    for (const tenant of await this.tenants()) {
      for (const service of await this.database.inTenant(tenant, serviceNames)) {
        const published = await this.database.inTenant(tenant, (each) => publishedVersion(each, service));
        const spec = await this.specs.find(tenant, service, published?.specHash);
        const inPlaceOf = declaredBy(spec).find(isMeant);
        if (!inPlaceOf) continue;
        const tests = await this.database.inTenant(tenant, (transaction) => testsOf(transaction, service));
        const today = await this.specs.withModel(tenant, service, spec, model, inPlaceOf);
        const fingerprint = sha256(JSON.stringify([spec.hash, today?.hash, tests]));
        affected.push({ tenant, service, fingerprint, spec, inPlaceOf });
      }
    }
    return affected;
  }
}

/** A spec that its kind fails on today still uses the models that it was saved with. */
function declaredBy({ service, hashed }: ResolvedSpec): string[] {
  return service?.models ?? ((hashed.models ?? []) as { name: string }[]).map(({ name }) => name);
}

async function testsOf(transaction: Transaction, service: string): Promise<unknown[]> {
  const tests: unknown[] = [(await currentGate(transaction, service))?.version];
  for (const testSet of await linkedTestSets(transaction, service))
    tests.push((await findVersion(transaction, testSet)).id);
  return tests;
}
