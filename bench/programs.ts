import assert from 'node:assert/strict';
import { join } from 'node:path';
import { Permission, type RunView } from '#platform';
import { built, type Cost, measure } from './measure.ts';
import type { Traffic } from './provider-process.ts';
import type { Provider } from './provider.ts';
import type { Store } from './stores.ts';
import {
  asJsonLines,
  casesOf,
  checkResult,
  JUDGE_MODEL,
  type Load,
  MODELS,
  type Result,
  SERVICE,
  SPEC,
} from './workload.ts';

export interface CommandRun extends Cost {
  run: RunView;
  tenant: string;
  traffic: Traffic;
  storedBytes: number;
}

export const COMMAND = built('../command/main.js');
export const KEY = 'a-key-for-the-benchmark';

interface Workplace {
  folder: string;
  provider: Provider;
  newName(): string;
  write(name: string, text: string): string;
}

export function environment({ folder }: Workplace): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, BENCH_KEY: KEY, NODE_COMPILE_CACHE: join(folder, 'cache') };
}

export function command(bench: Workplace, args: string[], exitCodes?: number[]): ReturnType<typeof measure> {
  return measure([process.execPath, COMMAND, ...args], { env: environment(bench), cwd: bench.folder, exitCodes });
}

export function configFile(bench: Workplace, tenant: string, { spec = SPEC, judge = JUDGE_MODEL } = {}): string {
  const fake = { api: 'openai-chat', baseUrl: bench.provider.baseUrl, dialect: 'openai', apiKeyEnv: 'BENCH_KEY' };
  const apiKeys = [{ name: 'bench', keyEnv: 'BENCH_KEY', tenant, permissions: Permission.options }];
  const config = { connections: { fake }, models: MODELS, judges: [judge], services: { [SERVICE]: spec }, apiKeys };
  return bench.write('etterprov.yaml', JSON.stringify(config));
}

/** A whole `etterprov run`. Its tenant is new, so the test set is imported and stored each time. */
export async function runCommand(bench: Workplace, store: Store, load: Load): Promise<CommandRun> {
  const tenant = bench.newName();
  const pace = load.concurrency ? ['--concurrency', `${load.concurrency}`] : [];
  const options = ['--config', configFile(bench, tenant), '--tenant', tenant, ...pace];
  const args = ['run', casesFile(bench, load), ...options, '--json', ...store.args];
  const before = await store.bytes();
  const cost = await bench.provider.serve(load, () => command(bench, args, [1]));
  const run = JSON.parse(cost.output) as RunView;
  checkResult(run, load.cases);
  return { ...cost, run, tenant, storedBytes: (await store.bytes()) - before };
}

/** Sends what Etterprov sent for the same load. */
export async function runBareSdk(bench: Workplace, load: Load, sent: Traffic): Promise<Cost> {
  const bodies = bench.write('bodies.json', JSON.stringify(sent.bodies));
  const args = [built('bare-sdk.js'), casesFile(bench, load), bodies, bench.provider.baseUrl, `${load.concurrency}`];
  const cost = await bench.provider.serve(load, () =>
    measure([process.execPath, ...args], { env: environment(bench) }),
  );
  checkResult(JSON.parse(cost.output) as Result, load.cases);
  assert.equal(cost.traffic.requestBytes, sent.requestBytes, 'Both sides must send as many bytes.');
  return cost;
}

function casesFile(bench: Workplace, { cases }: Load): string {
  return bench.write('cases.jsonl', asJsonLines(casesOf(cases)));
}
