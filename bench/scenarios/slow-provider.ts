import type { Scenario } from '../bench.ts';
import { againstPeers, count, type Row } from '../report.ts';
import { runOnServer, withServer } from '../server.ts';

export const slowProvider: Scenario = async (bench) => {
  const load = { cases: bench.size(5000), concurrency: 200, delayMs: 200 };
  const ideal = (Math.ceil(load.cases / load.concurrency) * 2 * load.delayMs) / 1000;
  const peers = await bench.runPeers(load);
  return bench.eachStore(async (store) => {
    const { uploadSeconds, runSeconds } = await withServer(bench, store, (api) => runOnServer(bench, api, load));
    const work = `${count(load.cases)} cases, 200 ms provider, 200 at once`;
    const withUpload: Row = { work: `${work}, with the upload`, unit: 's', ours: uploadSeconds + runSeconds };
    return [
      { work, unit: 's', ours: runSeconds, against: { name: 'Ideal', value: ideal }, atMost: 1.1 },
      ...againstPeers(withUpload, peers),
    ];
  });
};
