import { setImmediate } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Metric, NameQuery, Overview, StandingView, Trend } from '#contracts';
import { Database, type Transaction } from '#database';
import { partPassRate } from '#rules';
import { type Caller, demand, reasonFor } from '../access/index.ts';
import { completedRuns, linkedTestSets, type RunFilter, type RunRow } from '../runs/index.ts';
import { RELEASES, Services, SpecResolver, Specs, versionInUse } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { Decider } from './decider.ts';
import { currentGate } from './entities.ts';
import { ownRuns, servicesRunWith } from './own-runs.ts';
import { runOutline, versionSummary } from './views.ts';

interface Standing {
  view: StandingView;
  /** Those that its draft names, and those that its latest runs used. */
  buildingBlocks: Set<string>;
}

@Injectable()
export class Standings {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly services: Services,
    private readonly specs: Specs,
    private readonly resolver: SpecResolver,
    private readonly decider: Decider,
  ) {}

  async overview(caller: Caller, query: NameQuery = {}): Promise<Overview> {
    const { items, nextCursor } = await this.services.list(caller, query);
    const standings: Standing[] = [];
    for (const { name } of items) standings.push(await this.standingOf(caller, name));
    const names = [...new Set(standings.flatMap(({ buildingBlocks }) => [...buildingBlocks]))].sort();
    // A block's score is over all services, so that it is the same on every page.
    const results = names.length > 0 ? await this.resultsWith(caller.tenant, names, standings) : [];
    return {
      services: standings.map(({ view }) => view),
      nextCursor,
      buildingBlocks: names.map((name) => {
        const runs = results.filter(({ plan }) => plan.buildingBlocks.includes(name));
        const onPage = standings.filter(({ buildingBlocks }) => buildingBlocks.has(name)).map(({ view }) => view);
        const services = new Set([...onPage, ...runs].map(({ service }) => service));
        return { name, services: [...services].sort(), pass: pooledPassRate(runs) };
      }),
    };
  }

  /** How the results have moved from version to version. */
  async trend(caller: Caller, service: string): Promise<Trend> {
    demand(caller, 'view');
    const draft = await this.specs.find(caller.tenant, service);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const environment = (await currentGate(transaction, service))?.gate.environment ?? this.usualEnvironment;
      const versions = await transaction.rows<{ version: number; specHash: string; withdrawn: boolean }>(
        `SELECT version, spec_hash AS "specHash", withdrawal IS NOT NULL AS withdrawn FROM ${RELEASES}
         WHERE service = $1 ORDER BY version DESC LIMIT 20`,
        [service],
      );
      const points = [
        ...versions.toReversed(),
        ...(versions[0]?.specHash === draft.hash ? [] : [{ version: null, specHash: draft.hash, withdrawn: false }]),
      ];
      const items: Trend['items'] = [];
      for (const point of points) {
        const runs = await latestRuns(transaction, service, { specHash: point.specHash, environment });
        items.push({ ...point, latestRuns: runs.map(runOutline) });
      }
      return { items };
    });
  }

  private get usualEnvironment(): string {
    return this.configuration.settings.environments[0];
  }

  /** Of every service that has been run with any of the blocks, on this page or not. */
  private async resultsWith(tenant: string, blocks: string[], onPage: Standing[]): Promise<RunRow[]> {
    const drafts = new Map(onPage.map(({ view }) => [view.service, view.draft.specHash]));
    for (const { name, draft } of await this.database.inTenant(tenant, (each) => servicesRunWith(each, blocks))) {
      if (!drafts.has(name)) drafts.set(name, (await this.resolver.resolve(tenant, draft)).hash);
      await setImmediate();
    }
    return this.database.inTenant(tenant, (transaction) => ownRuns(transaction, drafts, this.usualEnvironment));
  }

  private async standingOf(caller: Caller, service: string): Promise<Standing> {
    const draft = await this.specs.find(caller.tenant, service);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const { verdict, reason } = await this.decider.decide(transaction, service, draft);
      const published = await versionInUse(transaction, service);
      const runs = await ownRuns(transaction, new Map([[service, draft.hash]]), this.usualEnvironment);
      return {
        buildingBlocks: new Set([
          ...(draft.service?.buildingBlocks ?? []),
          ...runs.flatMap(({ plan }) => plan.buildingBlocks),
        ]),
        view: {
          service,
          draft: { specHash: draft.hash, verdict, reason: reasonFor(caller, reason) },
          published: published ? versionSummary(published) : null,
          latestRuns: runs.map(runOutline),
        },
      };
    });
  }
}

async function latestRuns(transaction: Transaction, service: string, filter: RunFilter): Promise<RunRow[]> {
  const runs: RunRow[] = [];
  for (const testSet of await linkedTestSets(transaction, service))
    runs.push(...(await completedRuns(transaction, { ...filter, service, testSet }, 1)));
  return runs;
}

function pooledPassRate(runs: RunRow[]): Metric {
  const rates = runs.flatMap(({ results }) => results?.metrics.pass ?? []);
  const sum = (part: (rate: Metric) => number): number => rates.reduce((total, rate) => total + part(rate), 0);
  const [n, missing, passes] = [
    sum((rate) => rate.n),
    sum((rate) => rate.missing),
    sum((rate) => (rate.estimate ?? 0) * rate.n),
  ];
  return { ...partPassRate(passes, n), n, missing };
}
