import { setTimeout as delay } from 'node:timers/promises';
import { max, quantile } from 'simple-statistics';
import type { RunView } from '#platform';
import type { Scenario } from '../bench.ts';
import { ended, milliseconds } from '../measure.ts';
import { runOnServer, withServer } from '../server.ts';

const EVERY_MS = 50;
/** So that a machine which cannot keep up still finishes the run. */
const MOST_UNDER_WAY = 10;

/** Reads are sent on a clock. Waiting for each would sample a stalled server least. */
export const latency: Scenario = (bench) =>
  bench.eachStore((store) =>
    withServer(bench, store, async (api) => {
      const reads: Promise<number>[] = [];
      await runOnServer(bench, api, { cases: bench.size(10_000), concurrency: 20 }, async (id) => {
        const paths = ['/eval-runs', `/eval-runs/${id}`, `/eval-runs/${id}/attempts?limit=25`, '/services'];
        const ending = ended(() => api.get<RunView>(`/eval-runs/${id}`));
        do {
          const path = paths[reads.length % paths.length] ?? '';
          const read = milliseconds(() => api.get(path));
          // A failure is thrown where the read is awaited, so that the server gets stopped.
          read.catch(() => {});
          reads.push(read);
          await reads.at(-MOST_UNDER_WAY);
        } while (!(await Promise.race([ending, delay(EVERY_MS)])));
        return ending;
      });
      const times = await Promise.all(reads);
      return [
        { work: 'Reads during a run, p95', unit: 'ms', ours: quantile(times, 0.95), atMost: 100 },
        { work: 'Reads during a run, the slowest', unit: 'ms', ours: max(times) },
      ];
    }),
  );
