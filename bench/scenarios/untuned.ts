import assert from 'node:assert/strict';
import type { RunView } from '#platform';
import type { Scenario } from '../bench.ts';
import { command, configFile, runCommand } from '../programs.ts';
import { count } from '../report.ts';
import { asJsonLines, caseAt, SPEC, WORDY_JUDGE, WORDY_MODEL } from '../workload.ts';

const [STEPS, REPETITIONS, TAGS] = [3, 3, 12];

/** Conversations with repetitions, many tags and long answers, against as many calls of the plain workload. */
export const untuned: Scenario = (bench) =>
  bench.eachStore(async (store) => {
    const cases = bench.size(500);
    const load = { cases: cases * STEPS * REPETITIONS, concurrency: 20 };
    const plain = await runCommand(bench, store, load);

    const tenant = bench.newName();
    const file = bench.write(
      'talks.jsonl',
      asJsonLines(Array.from({ length: cases }, (_, index) => conversation(index))),
    );
    const config = configFile(bench, tenant, { spec: { ...SPEC, model: WORDY_MODEL }, judge: WORDY_JUDGE });
    const options = `--tenant ${tenant} --repetitions ${REPETITIONS} --concurrency 20 --json`.split(' ');
    const ours = await bench.provider.serve(load, () =>
      command(bench, ['run', file, '--config', config, ...options, ...store.args]),
    );
    assert.equal((JSON.parse(ours.output) as RunView).counts.passed, cases * REPETITIONS);

    const [work, name] = [`${count(cases)} conversations`, `${count(load.cases)} plain cases`];
    return [
      { work, unit: 's', ours: ours.seconds, against: { name, value: plain.seconds } },
      { work: `${work}, memory`, unit: 'MiB', ours: ours.peakMiB, against: { name, value: plain.peakMiB } },
    ];
  });

function conversation(index: number): object {
  const criteria = ['Oppgir fristen', 'Sier hvor klagen skal sendes', 'Er høflig'];
  return {
    id: `talk-${index}`,
    tags: Array.from({ length: TAGS }, (_, tag) => `emne-${tag}-${index % (tag * 7 + 2)}`),
    steps: Array.from({ length: STEPS }, (_, step) => ({
      input: caseAt(index * STEPS + step).input.repeat(5),
      expected: { contains: 'tre uker', pattern: 'etaten \\w+', criteria },
    })),
  };
}
