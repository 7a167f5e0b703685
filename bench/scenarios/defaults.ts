import type { Bench, Scenario } from '../bench.ts';
import type { PeerCost } from '../peers/peers.ts';
import { runCommand } from '../programs.ts';
import { againstPeers, count, type Row } from '../report.ts';
import type { Load } from '../workload.ts';

const DELAY_MS = 300;

/** A whole `etterprov run` with no concurrency given, beside each peer with none. */
export const defaults: Scenario = async (bench) => {
  const load = { cases: bench.size(1500), delayMs: DELAY_MS, atOnce: 64 };
  return rowsFor(bench, 'allows 64 at once', load, await bench.runPeers(load));
};

/** The same against other kinds of limit, each sized to take 14 or 15 seconds at the least. */
export const limits: Scenario = async (bench) => {
  const loads: Record<string, Load> = {
    'queues past 64 at once': { cases: 1500, atOnce: 64, queues: true },
    'allows 4 at once': { cases: 100, atOnce: 4 },
    'allows 3,000 a minute': { cases: 400, perMinute: 3000 },
  };
  const rows: Row[] = [];
  for (const [limit, load] of Object.entries(loads))
    rows.push(...(await rowsFor(bench, limit, { ...load, cases: bench.size(load.cases), delayMs: DELAY_MS })));
  return rows;
};

function rowsFor(bench: Bench, limit: string, load: Load, peers: PeerCost[] = []): Promise<Row[]> {
  const work = `Default settings, ${count(load.cases)} cases, ${DELAY_MS} ms provider that ${limit}`;
  return bench.eachStore(async (store) => {
    const { seconds, traffic } = await runCommand(bench, store, load);
    const time: Row = { work, unit: 's', ours: seconds };
    return [
      { ...time, against: { name: 'Least time', value: leastSeconds(load) }, atMost: 1.3 },
      ...(peers.length > 0 ? againstPeers(time, peers, () => ({ timesAsFast: 5 })) : []),
      { work: `${work}, refused`, unit: 'calls', ours: traffic.refusals },
    ];
  });
}

function leastSeconds({ cases, atOnce = Infinity, perMinute = Infinity }: Load): number {
  const [calls, each] = [2 * cases, DELAY_MS / 1000];
  // The first second's worth of a limit for each minute is there from the start.
  return Math.max(2 * each, (calls / atOnce) * each, (calls / perMinute) * 60 - 1 + each);
}
