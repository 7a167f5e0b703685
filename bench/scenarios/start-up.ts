import assert from 'node:assert/strict';
import type { Scenario } from '../bench.ts';
import { measure } from '../measure.ts';
import { command, runBareSdk, runCommand } from '../programs.ts';
import { againstPeers, type Row } from '../report.ts';

const LOAD = { cases: 20, concurrency: 20 };

/** So few cases that starting is nearly all of the time. */
export const startUp: Scenario = async (bench) => {
  const peers = await bench.runPeers(LOAD);
  const rows = await bench.eachStore(async (store) => {
    const ours = await runCommand(bench, store, LOAD);
    const bare = await runBareSdk(bench, LOAD, ours.traffic);
    const time: Row = { work: '20 cases, new process', unit: 's', ours: ours.seconds };
    return [
      ...againstPeers(time, peers, () => ({ timesAsFast: 1 })),
      { ...time, against: { name: 'Bare SDK', value: bare.seconds } },
    ];
  });

  const help = await command(bench, ['--help']);
  assert.match(help.output, /etterprov/);
  const node = await measure([process.execPath, '--eval', '0'], {});
  return [
    ...rows,
    { work: '`--help`', unit: 's', ours: help.seconds, against: { name: 'Node alone', value: node.seconds } },
  ];
};
