import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { TestHost } from '#testing';
import type { Bench, Scenario } from '../bench.ts';
import { withBrowser } from '../browser.ts';
import { tenantOf, withHost } from '../host.ts';
import { type Timing, travel, WAYS } from '../journeys/journey.ts';
import { OPERATING } from '../journeys/operating.ts';
import { RELEASING } from '../journeys/releasing.ts';
import { WRITING } from '../journeys/writing.ts';
import { count, type Row } from '../report.ts';
import { WORDY_JUDGE } from '../workload.ts';

const FEATURES = [...RELEASING, ...WRITING, ...OPERATING];

/** Each feature through each interface, on a large test set against a small one. */
export const features: Scenario = async (bench) => {
  const recipient = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(recipient.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(recipient.address() as AddressInfo).port}`;
  const webhook = { url, secret: `whsec_${'A'.repeat(32)}`, tenants: 'all' } as const;
  const options = { judges: [WORDY_JUDGE], webhooks: { webhook } };
  return bench
    .eachStore((store) => withHost(bench, store, (host) => rowsIn(bench, host), options))
    .finally(() => recipient.close());
};

function rowsIn(bench: Bench, host: TestHost): Promise<Row[]> {
  const [small, large] = [bench.size(40), bench.size(2000)];
  return withBrowser(async (browser) => {
    const rows: Row[] = [];
    for (const way of WAYS) {
      const time = async (cases: number): Promise<Timing[]> => {
        const tenant = await tenantOf(host, bench.newName());
        return travel(FEATURES, way, { bench, tenant, cases, browser: way === 'HTTP' ? browser : undefined });
      };
      // The large set goes first and pays for loading the code, which would otherwise flatter the ratio.
      const many = await time(large);
      const few = small < large ? await time(small) : many;
      for (const [index, { feature, way, ms }] of many.entries()) {
        const against = { name: `${small} cases`, value: few[index]?.ms ?? NaN };
        rows.push({ work: `${feature}, ${count(large)} cases, ${way}`, unit: 'ms', ours: ms, against });
      }
    }
    return rows;
  });
}
