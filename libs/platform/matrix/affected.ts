import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '#database';
import { currentGate } from '../gates/index.ts';
import { JudgeSelection } from '../judging/index.ts';
import { INSTALLATION, ModelPolicy, Models } from '../model-policy/index.ts';
import { completedRuns, linkedTestSets } from '../runs/index.ts';
import { type ResolvedSpec, serviceNames, Specs, versionInUse } from '../services/index.ts';
import { sha256 } from '../setup/index.ts';
import { findVersion, scoringNeeds } from '../test-sets/index.ts';
import type { CheckEntry } from './entities.ts';

export interface Affected extends CheckEntry {
  spec: ResolvedSpec;
  /** The model, as the spec declares it. Absent where it is the judge. */
  inPlaceOf?: string;
}

/** Finds the services that use a model, in every tenant. */
@Injectable()
export class AffectedServices {
  constructor(
    private readonly database: Database,
    private readonly specs: Specs,
    private readonly models: Models,
    private readonly policy: ModelPolicy,
  ) {}

  async tenants(): Promise<string[]> {
    const all = await this.database.acrossTenants('check or release a model');
    return all.filter((tenant) => tenant !== INSTALLATION);
  }

  /** A fallback counts, and so does a judge. */
  async by(model: string): Promise<Affected[]> {
    const affected: Affected[] = [];
    for (const tenant of await this.tenants()) {
      for (const service of await this.database.inTenant(tenant, serviceNames)) {
        const { spec, published } = await this.inUse(tenant, service);
        const inPlaceOf = this.nameIn(spec, model);
        if (!inPlaceOf && !(await this.isJudgedBy(tenant, service, spec, model))) continue;
        const tests = await this.database.inTenant(tenant, (transaction) => testsOf(transaction, service));
        const today = inPlaceOf ? await this.specs.withModel(tenant, service, spec, model, inPlaceOf) : undefined;
        const fingerprint = sha256(JSON.stringify([spec.hash, today?.hash, tests]));
        const role = !inPlaceOf ? 'judge' : today && tookFirstPlace(spec, today, inPlaceOf) ? 'fallback' : 'model';
        affected.push({ tenant, service, fingerprint, role, published, spec, inPlaceOf });
      }
    }
    return affected;
  }

  async uses(tenant: string, service: string, model: string): Promise<boolean> {
    return this.nameIn((await this.inUse(tenant, service)).spec, model) !== undefined;
  }

  /** The version in use, or the draft of a service that has none. */
  private async inUse(tenant: string, service: string): Promise<{ spec: ResolvedSpec; published: boolean }> {
    const version = await this.database.inTenant(tenant, (transaction) => versionInUse(transaction, service));
    return { spec: await this.specs.find(tenant, service, version?.specHash), published: version !== undefined };
  }

  private nameIn(spec: ResolvedSpec, model: string): string | undefined {
    const { client } = this.models;
    return declaredBy(spec).find(
      (name) => name === model || (!client.resolve(name) && name === client.resolve(model)?.id),
    );
  }

  /** It would be picked for the next run, or it judged the latest, as a named judge or a member of a panel may have. */
  private isJudgedBy(tenant: string, service: string, spec: ResolvedSpec, model: string): Promise<boolean> {
    const isPicked =
      JudgeSelection.begin(this.models, this.policy.judges(tenant), declaredBy(spec)).current() === model;
    return this.database.inTenant(tenant, async (transaction) => {
      for (const testSet of await linkedTestSets(transaction, service)) {
        const { id } = await findVersion(transaction, testSet);
        if (isPicked && (await scoringNeeds(transaction, id, null)).judge) return true;
        const [run] = await completedRuns(transaction, { service, testSet, specHash: spec.hash }, 1);
        const judges = run?.progress.judging.identities.flatMap((judge) => judge.members ?? judge) ?? [];
        if (judges.some((judge) => judge.model === model)) return true;
      }
      return false;
    });
  }
}

/** Some kinds use several models side by side. A fallback is tested alone, in place of the first. */
function tookFirstPlace(spec: ResolvedSpec, tested: ResolvedSpec, model: string): boolean {
  const [first = model] = declaredBy(spec);
  return first !== model && !declaredBy(tested).includes(first);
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
