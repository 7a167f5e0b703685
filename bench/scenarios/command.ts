import type { Scenario } from '../bench.ts';
import { runBareSdk, runCommand } from '../programs.ts';
import { againstPeers, count, type Row } from '../report.ts';

/** The time, memory and disk of a whole `etterprov run`. */
export const command: Scenario = async (bench) => {
  const load = { cases: bench.size(10_000), concurrency: 20 };
  const peers = await bench.runPeers(load);
  return bench.eachStore(async (store) => {
    const ours = await runCommand(bench, store, load);
    const bare = await runBareSdk(bench, load, ours.traffic);
    const isServer = 'url' in store.location;
    const work = `${count(load.cases)} cases, new process`;
    const time: Row = { work, unit: 's', ours: ours.seconds };
    const memory: Row = { work: `${work}, memory`, unit: 'MiB', ours: ours.peakMiB };
    return [
      ...againstPeers(time, peers, (peer) => ({ timesAsFast: peer === 'promptfoo' ? 10 : isServer ? 6 : 5 })),
      { ...time, against: { name: 'Bare SDK', value: bare.seconds }, atMost: isServer ? 1.8 : 2.2 },
      { work, unit: 'CPU s', ours: ours.cpuSeconds, against: { name: 'Bare SDK', value: bare.cpuSeconds } },
      ...againstPeers(memory, peers, () => ({ atMost: isServer ? 0.5 : 1 })),
      { ...memory, against: { name: 'Bare SDK', value: bare.peakMiB } },
      { work: 'Disk for a judged case', unit: 'kB', ours: ours.storedBytes / load.cases / 1000, atMost: 3 },
    ];
  });
};
