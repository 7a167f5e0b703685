import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { verifyEvidence } from '#formats';
import { EvidenceFiles, Gates, Publishing } from '#platform';
import type { Scenario } from '../bench.ts';
import { tenantOf, withHost } from '../host.ts';
import { milliseconds } from '../measure.ts';
import { count, type Row } from '../report.ts';
import { GATE, SERVICE } from '../workload.ts';

/** The signing, the export and the verifying of an evidence file, for one very large run. */
export const evidence: Scenario = (bench) =>
  bench.eachStore(async (store) => {
    const { tenant, run } = bench.largeRuns.get(store) ?? (await bench.runLarge(store));
    return withHost(bench, store, async (host) => {
      const { caller } = await tenantOf(host, tenant);
      const rows: Row[] = [];
      const time = async (name: string, work: () => unknown): Promise<void> => {
        rows.push({ work: `${name}, ${count(run.counts.total)} cases`, unit: 'ms', ours: await milliseconds(work) });
      };
      let [version, file] = [0, ''];
      await host.get(Gates).save(caller, SERVICE, GATE);
      await time('Deciding', () => host.get(Gates).decide(caller, SERVICE));
      await time('Publishing', async () => {
        ({ version } = await host.get(Publishing).publish(caller, SERVICE, { specHash: run.specHash }));
      });
      for (const texts of ['none', 'permitted'] as const) {
        await time(`Exporting with \`texts=${texts}\``, async () => {
          file = await text((await host.get(EvidenceFiles).export(caller, SERVICE, version, { texts })).body);
        });
        rows.push({
          work: 'Its size for each case',
          unit: 'kB',
          ours: Buffer.byteLength(file) / run.counts.total / 1000,
        });
        await time('Verifying that', () => assert.notEqual(verifyEvidence(JSON.parse(file)).status, 'invalid'));
      }
      return rows;
    });
  });
