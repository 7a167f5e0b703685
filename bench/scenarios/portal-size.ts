import assert from 'node:assert/strict';
import { sum } from 'simple-statistics';
import type { Scenario } from '../bench.ts';
import { openScreen, withBrowser } from '../browser.ts';
import { seed, tenantOf, withHost } from '../host.ts';
import { SERVICE } from '../workload.ts';

/** All that Chromium receives until the first screen shows its data, as it comes over the wire. */
export const portalSize: Scenario = async (bench) =>
  withHost(bench, await bench.emptyStore(), async (host) => {
    const tenant = await tenantOf(host, 'agency');
    await seed(tenant, 20);
    return withBrowser(async (browser) => {
      const sizes: Promise<number>[] = [];
      browser.on('request', (request) => sizes.push(request.sizes().then((size) => size.responseBodySize)));
      await openScreen(browser, tenant.api, '/services', SERVICE);
      const bytes = sum(await Promise.all(sizes));
      assert.ok(bytes > 0);
      return [{ work: 'The portal, up to its first screen', unit: 'kB', ours: bytes / 1000, atMost: 250 }];
    });
  });
