import type { Scenario } from '../bench.ts';
import { runCommand } from '../programs.ts';
import { count } from '../report.ts';

export const scale: Scenario = (bench) =>
  bench.eachStore(async (store) => {
    const small = await runCommand(bench, store, { cases: bench.size(10_000), concurrency: 20 });
    const large = await bench.runLarge(store);
    const [name, work] = [`${count(small.run.counts.total)} cases`, `${count(large.run.counts.total)} cases`];
    return [
      { work, unit: 's', ours: large.seconds, against: { name, value: small.seconds }, atMost: 11 },
      {
        work: `${work}, memory`,
        unit: 'MiB',
        ours: large.peakMiB,
        against: { name, value: small.peakMiB },
        atMost: 1.5,
      },
    ];
  });
