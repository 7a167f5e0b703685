import assert from 'node:assert/strict';
import { type ComparisonView, type DecisionView, Gates, Publishing } from '#platform';
import type { Scenario } from '../bench.ts';
import { runSpec, seed, tenantOf, withHost } from '../host.ts';
import { milliseconds, p95 } from '../measure.ts';
import { count, type Row } from '../report.ts';
import { GATE, SERVICE, SPEC } from '../workload.ts';

/** A draft against the published version. The first read has a row of its own, since a cache would hide it. */
export const deciding: Scenario = (bench) =>
  bench.eachStore((store) =>
    withHost(bench, store, async (host) => {
      const cases = bench.size(10_000);
      const tenant = await tenantOf(host, bench.newName());
      const { api, caller } = tenant;
      const baseline = await seed(tenant, cases);
      await host.get(Publishing).publish(caller, SERVICE, { specHash: baseline.specHash });
      const { id } = await runSpec(tenant, { ...SPEC, instructions: 'Svar kort.' }, cases);
      const rules = [...GATE.rules, { testSet: 'cases', kind: 'no-regression' as const, margin: 0.3 }];
      await host.get(Gates).save(caller, SERVICE, { rules });

      const reads = {
        async Comparing(): Promise<void> {
          const { counts } = await api.get<ComparisonView>(`/eval-runs/${id}/comparison?baseline=${baseline.id}`);
          assert.equal(counts.unchanged, cases);
        },
        async 'Deciding a gate on'(): Promise<void> {
          assert.equal((await api.get<DecisionView>(`/services/${SERVICE}/gate/decision`)).verdict, 'pass');
        },
      };
      const rows: Row[] = [];
      for (const [name, read] of Object.entries(reads)) {
        const work = `${name} runs of ${count(cases)} cases`;
        rows.push({ work: `${work}, first time`, unit: 'ms', ours: await milliseconds(read), atMost: 300 });
        rows.push({ work: `${work}, p95`, unit: 'ms', ours: await p95(10, read), atMost: 300 });
      }
      return rows;
    }),
  );
