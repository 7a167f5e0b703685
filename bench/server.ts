import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { RunView } from '#platform';
import { Api } from './api.ts';
import type { Bench } from './bench.ts';
import { ended } from './measure.ts';
import { COMMAND, configFile, environment, KEY } from './programs.ts';
import type { Store } from './stores.ts';
import { asJsonLines, casesOf, checkResult, type Load, SERVICE, SPEC } from './workload.ts';

/** `etterprov serve`, warmed up by one run, for as long as the work lasts. */
export async function withServer<Result>(
  bench: Bench,
  store: Store,
  work: (api: Api, pid: string) => Promise<Result>,
): Promise<Result> {
  const tenant = bench.newName();
  const args = [COMMAND, 'serve', '--config', configFile(bench, tenant), '--port', '0', ...store.args];
  const server = spawn(process.execPath, args, { env: environment(bench), stdio: ['ignore', 'pipe', 'pipe'] });
  const exit = once(server, 'exit');
  let log = '';
  server.stderr.on('data', (text) => (log += text));
  try {
    for await (const line of createInterface(server.stdout)) {
      const origin = /http:\/\/[\d.:]+/.exec(line)?.[0];
      if (!origin) continue;
      const api = new Api(origin, tenant, KEY);
      await api.send(`/services/${SERVICE}/draft`, { spec: SPEC }, 'PUT');
      await runOnServer(bench, api, { cases: bench.size(1000), concurrency: 20 });
      return await work(api, String(server.pid));
    }
    throw new Error(`The server did not start:\n${log}`);
  } finally {
    server.kill();
    await exit;
  }
}

/** Uploads a new test set and runs it. `follow` returns the run once it has ended. */
export function runOnServer(
  bench: Bench,
  api: Api,
  load: Load,
  follow = (id: string): Promise<RunView> => ended(() => api.get<RunView>(`/eval-runs/${id}`)),
): Promise<{ uploadSeconds: number; runSeconds: number }> {
  const [testSet, file] = [bench.newName(), asJsonLines(casesOf(load.cases))];
  return bench.provider.serve(load, async () => {
    const start = performance.now();
    await api.send(`/test-sets/${testSet}/versions?filename=cases.jsonl`, file);
    const uploaded = performance.now();
    const { id } = await api.send<RunView>(`/services/${SERVICE}/eval-runs`, {
      testSet,
      concurrency: load.concurrency,
    });
    checkResult(await follow(id), load.cases);
    return { uploadSeconds: (uploaded - start) / 1000, runSeconds: (performance.now() - uploaded) / 1000 };
  });
}
