import { type Caller, Gates, Runs, type RunView, Services, TestSets } from '#platform';
import { TestHost, type TestHostOptions } from '#testing';
import { Api } from './api.ts';
import type { Bench } from './bench.ts';
import type { Store } from './stores.ts';
import { casesOf, checkResult, GATE, JUDGE_MODEL, MODELS, SERVICE, SPEC } from './workload.ts';

export interface Tenant {
  host: TestHost;
  caller: Caller;
  api: Api;
}

/** The module in this process, for as long as the work lasts. */
export async function withHost<Result>(
  { provider: { baseUrl } }: Bench,
  store: Store,
  work: (host: TestHost) => Promise<Result>,
  options?: TestHostOptions,
): Promise<Result> {
  const host = await TestHost.start({
    connections: { fake: { api: 'openai-chat', baseUrl, dialect: 'openai', apiKey: 'fake' } },
    models: MODELS,
    judges: [JUDGE_MODEL],
    database: store.location,
    ...options,
  });
  return work(host).finally(() => host.close());
}

export async function tenantOf(host: TestHost, tenant: string): Promise<Tenant> {
  return { host, caller: { ...host.caller, tenant }, api: new Api(await host.app.getUrl(), tenant) };
}

/** A gated service with one run of so many cases. */
export async function seed(tenant: Tenant, cases: number): Promise<RunView> {
  const { host, caller } = tenant;
  const tagged = casesOf(cases).map((each, index) => ({ ...each, tags: [`tag-${index % 20}`] }));
  await host.get(TestSets).save(caller, 'cases', tagged);
  const run = await runSpec(tenant, SPEC, cases);
  await host.get(Gates).save(caller, SERVICE, GATE);
  return run;
}

export async function runSpec({ host, caller }: Tenant, spec: typeof SPEC, cases: number): Promise<RunView> {
  await host.get(Services).saveDraft(caller, SERVICE, { spec });
  const { id } = await host.get(Runs).start(caller, SERVICE, { testSet: 'cases', concurrency: 200 });
  const run = await host.get(Runs).wait(caller, id);
  checkResult(run, cases);
  return run;
}
