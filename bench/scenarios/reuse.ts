import assert from 'node:assert/strict';
import { Gates, Runs, TestSets } from '#platform';
import type { Scenario } from '../bench.ts';
import { runSpec, tenantOf, withHost } from '../host.ts';
import type { Traffic } from '../provider-process.ts';
import { count } from '../report.ts';
import { caseAt, casesOf, CHANGING_A_TENTH, checkResult, GATE, SERVICE, SPEC } from '../workload.ts';

const callsIn = ({ answers, verdicts }: Traffic): number => answers + verdicts;

/** What an edit costs in calls at the provider, beside the first run, which pays for everything. */
export const reuse: Scenario = (bench) =>
  bench.eachStore((store) =>
    withHost(bench, store, async (host) => {
      const size = bench.size(1000);
      const tenant = await tenantOf(host, bench.newName());
      const { caller } = tenant;
      const [runs, gates] = [host.get(Runs), host.get(Gates)];
      await host.get(TestSets).save(caller, 'cases', casesOf(size));
      const first = await bench.provider.count(() => runSpec(tenant, SPEC, size));
      await gates.save(caller, SERVICE, GATE);

      const edited = caseAt(size / 2 + 1);
      const cases = casesOf(size).with(size / 2 + 1, { ...edited, input: `${edited.input} Det haster.` });
      const corrected = await bench.provider.count(async () => {
        await host.get(TestSets).save(caller, 'cases', cases);
        const { id } = await runs.start(caller, SERVICE, { testSet: 'cases', onlyChanged: true });
        checkResult(await runs.wait(caller, id), size);
      });
      assert.equal((await gates.decide(caller, SERVICE)).verdict, 'pass');

      const newSpec = await bench.provider.count(() =>
        runSpec(tenant, { ...SPEC, instructions: CHANGING_A_TENTH }, size),
      );
      return [
        {
          work: `One corrected case of ${count(size)}, with a gate`,
          unit: 'calls',
          ours: callsIn(corrected),
          against: { name: 'A fresh run', value: callsIn(first) },
          atMost: 2 / callsIn(first),
        },
        {
          work: `Judge calls for a new spec that changes a tenth of ${count(size)} answers`,
          unit: 'calls',
          ours: newSpec.verdicts,
          against: { name: 'A fresh run', value: first.verdicts },
          // One call may go to seeing which model answers for the judge.
          atMost: (size / 10 + 1) / first.verdicts,
        },
      ];
    }),
  );
