import type { Scenario } from '../bench.ts';
import { againstPeers, count } from '../report.ts';
import { runOnServer, withServer } from '../server.ts';

export const server: Scenario = async (bench) => {
  const load = { cases: bench.size(1000), concurrency: 20 };
  const peers = await bench.runPeers(load);
  return bench.eachStore(async (store) => {
    const { uploadSeconds, runSeconds } = await withServer(bench, store, (api) => runOnServer(bench, api, load));
    const work = `${count(load.cases)} cases, running server`;
    return againstPeers({ work, unit: 's', ours: uploadSeconds + runSeconds }, peers, () => ({ timesAsFast: 2 }));
  });
};
