import assert from 'node:assert/strict';
import type { RunView } from '#platform';
import type { Api } from '../api.ts';
import type { Scenario } from '../bench.ts';
import { tenantOf, withHost } from '../host.ts';
import { milliseconds } from '../measure.ts';
import { type CommandRun, runCommand } from '../programs.ts';
import { count, type Row } from '../report.ts';
import { casesOf } from '../workload.ts';

/** Flat memory is taken to mean that ten times the attempts hold at most half as much again. */
export const exportFiles: Scenario = (bench) =>
  bench.eachStore(async (store) => {
    const small = await runCommand(bench, store, { cases: bench.size(10_000), concurrency: 20 });
    const large = bench.largeRuns.get(store) ?? (await bench.runLarge(store));
    const name = count(small.run.counts.total);
    return withHost(bench, store, async (host) => {
      const rows: Row[] = [];
      for (const [what, path] of Object.entries(EXPORTS)) {
        const cost = async ({ tenant, run }: CommandRun): ReturnType<typeof download> =>
          download((await tenantOf(host, tenant)).api, path.replaceAll('{run}', run.id), run.counts.total);
        const [few, many] = [await cost(small), await cost(large)];
        const work = `${what} of ${count(large.run.counts.total)}`;
        rows.push(
          { work, unit: 's', ours: many.seconds, against: { name, value: few.seconds } },
          {
            work: `${work}, memory`,
            unit: 'MiB',
            ours: many.heldMiB,
            against: { name, value: few.heldMiB },
            atMost: 1.5,
          },
        );
      }
      return [...rows, await againstFixedWork((await tenantOf(host, large.tenant)).api, large.run)];
    });
  });

const EXPORTS = {
  'A run as `csv`': '/eval-runs/{run}/export?format=csv',
  'A run as `xlsx`': '/eval-runs/{run}/export?format=xlsx',
  'A run as `jsonl`': '/eval-runs/{run}/export?format=jsonl',
  'A test set as `xlsx`': '/test-sets/cases/versions/1/export?format=xlsx',
  'A comparison as `xlsx`': '/eval-runs/{run}/comparison/export?baseline={run}&format=xlsx',
};

/** What the CSV export took before it was tuned, in times the fixed work. The target is a quarter of that. */
const UNTUNED = 19;

/** Times differ between machines, so the target is set against parsing and writing an attempt's amount of JSON. */
async function againstFixedWork(api: Api, { id, counts: { total } }: RunView): Promise<Row> {
  const json = JSON.stringify(casesOf(10));
  const fixed = await milliseconds(() => {
    for (let done = 0; done < total; done++) JSON.stringify(JSON.parse(json));
  });
  const ours = await milliseconds(async () =>
    (await api.fetch(`/eval-runs/${id}/export?format=csv`)).body?.pipeTo(new WritableStream()),
  );
  return {
    work: `A run as \`csv\` of ${count(total)}, with no forced collections`,
    unit: 's',
    ours: ours / 1000,
    against: { name: 'Fixed work', value: fixed / 1000 },
    atMost: UNTUNED / 4,
  };
}

async function download(api: Api, path: string, cases: number): Promise<{ seconds: number; heldMiB: number }> {
  const start = performance.now();
  const { body } = await api.fetch(path);
  let [heldMiB, sampledAt, lines, bytes] = [0, -Infinity, 0, 0];
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
    if (performance.now() - sampledAt < 1000) continue;
    heldMiB = Math.max(heldMiB, inUse());
    sampledAt = performance.now();
  }
  assert.ok(path.endsWith('xlsx') ? bytes > cases * 10 : lines >= cases, `${path} is too short.`);
  return { seconds: (performance.now() - start) / 1000, heldMiB };
}

/** The memory in use after garbage collection, outside the database's thread. */
function inUse(): number {
  assert.ok(globalThis.gc, 'Start Node with --expose-gc.');
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}
