import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { createWriteStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Injectable, Module } from '@nestjs/common';
import { quantile } from 'simple-statistics';
import { z } from 'zod';
import {
  Gates,
  RegisterServiceKind,
  Runs,
  type RunView,
  type ServiceDescription,
  type ServiceKind,
  type ServiceRequest,
  Services,
  TestSets,
} from '#platform';
import type { Scenario } from '../bench.ts';
import { runSpec, seed, type Tenant, tenantOf, withHost } from '../host.ts';
import { milliseconds } from '../measure.ts';
import { readUntil } from '../neighbour.ts';
import { command } from '../programs.ts';
import { count, type Row } from '../report.ts';
import { casesOf, GATE, SERVICE, SPEC } from '../workload.ts';

const ANSWER_BYTES = 990_000;
const NEIGHBOURS_CASES = 20;
const MOST_MIB = 1024;

/** Its answers differ, and compress badly. */
@RegisterServiceKind()
@Injectable()
class WordyKind implements ServiceKind<object> {
  readonly name = 'wordy';
  readonly spec = z.strictObject({});

  describe(): ServiceDescription {
    return { models: [], replaySafe: true };
  }

  invoke(_spec: object, { input }: ServiceRequest): string {
    const noise = createHash('shake128', { outputLength: ANSWER_BYTES * 0.75 }).update(JSON.stringify(input));
    return `tre uker ${noise.digest('base64url')}`;
  }
}

@Module({ providers: [WordyKind] })
class WordyModule {}

/** One tenant with answers that are as large as they may be, and what that costs its neighbour. */
export const largeAnswers: Scenario = (bench) =>
  bench.eachStore(async (store) => {
    const [tenant, cases, file] = [bench.newName(), bench.size(600), join(bench.folder, 'download')];
    const name = `${count(cases)} answers of 990 kB`;
    const rows = await withHost(
      bench,
      store,
      async (host) => {
        const [own, neighbour] = [await tenantOf(host, tenant), await tenantOf(host, bench.newName())];
        await seed(neighbour, NEIGHBOURS_CASES);
        const { id, specHash } = await runWordy(own, cases);
        const download = async (path: string): Promise<void> =>
          pipeline((await own.api.fetch(path)).body as AsyncIterable<Uint8Array>, createWriteStream(file));

        const page = await (await own.api.fetch(`/eval-runs/${id}/attempts?limit=300`)).arrayBuffer();
        const exporting = (format: string) => () => download(`/eval-runs/${id}/export?format=${format}`);
        return [
          { work: `A page of ${name}`, unit: 'kB', ours: page.byteLength / 1000, atMost: 10_000 } as const,
          ...(await costOf(`Publishing ${name}`, neighbour, () =>
            own.api.send(`/services/${SERVICE}/versions`, { specHash }),
          )),
          ...(await costOf('Exporting them as `jsonl`', neighbour, exporting('jsonl'))),
          ...(await costOf('Exporting them as `xlsx`', neighbour, exporting('xlsx'))),
          ...(await costOf('Downloading the evidence', neighbour, () =>
            download(`/services/${SERVICE}/versions/1/evidence`),
          )),
        ];
      },
      { imports: [WordyModule] },
    );
    const { output, seconds, peakMiB } = await command(bench, ['evidence', 'verify', file, '--json']);
    assert.equal((JSON.parse(output) as { texts: { attached: number } }).texts.attached, 3 * cases);
    return [
      ...rows,
      { work: 'Verifying the evidence', unit: 's', ours: seconds },
      { work: 'Verifying the evidence, peak memory', unit: 'MiB', ours: peakMiB, atMost: MOST_MIB },
    ];
  });

async function runWordy({ host, caller }: Tenant, cases: number): Promise<RunView> {
  const checked = casesOf(cases).map((each) => ({ ...each, expected: { contains: 'tre uker' } }));
  await host.get(TestSets).save(caller, 'cases', checked);
  await host.get(Services).saveDraft(caller, SERVICE, { spec: { kind: 'wordy' } });
  await host.get(Gates).save(caller, SERVICE, GATE);
  const { id } = await host.get(Runs).start(caller, SERVICE, { testSet: 'cases', concurrency: 4 });
  const run = await host.get(Runs).wait(caller, id);
  assert.equal(run.counts.passed, cases);
  return run;
}

/** The neighbour makes a run meanwhile, which must complete, and reads on a clock. The memory is the whole process's. */
async function costOf(work: string, neighbour: Tenant, heavy: () => Promise<unknown>): Promise<Row[]> {
  // Resets the peak memory. See proc_pid_clear_refs(5).
  writeFileSync('/proc/self/clear_refs', '5');
  const timed = milliseconds(heavy);
  const [ms, reads] = await Promise.all([
    timed,
    readUntil(timed, neighbour, ['/eval-runs', '/services', '/test-sets']),
    runSpec(neighbour, SPEC, NEIGHBOURS_CASES),
  ]);
  const peakKiB = Number(/VmHWM:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]);
  return [
    { work, unit: 's', ours: ms / 1000 },
    { work: `${work}, peak memory`, unit: 'MiB', ours: peakKiB / 1024, atMost: MOST_MIB },
    { work: `${work}, another tenant's reads, p95`, unit: 'ms', ours: quantile(reads, 0.95), atMost: 250 },
  ];
}
