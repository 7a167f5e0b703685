import assert from 'node:assert/strict';
import type { Request } from 'playwright-core';
import { sum } from 'simple-statistics';
import type { Scenario } from '../bench.ts';
import { openScreen, withBrowser } from '../browser.ts';
import { seed, tenantOf, withHost } from '../host.ts';
import { SERVICE } from '../workload.ts';

/** All that Chromium receives until the first screen shows its data, as it comes over the wire. */
export const portalSize: Scenario = (bench) =>
  withHost(bench, bench.embedded, async (host) => {
    const tenant = await tenantOf(host, bench.newName());
    await seed(tenant, 20);
    return withBrowser(async (browser) => {
      const received: Request[] = [];
      browser.on('requestfinished', (request) => received.push(request));
      await openScreen(browser, tenant.api, '/services', SERVICE);
      const sizes = await Promise.all(received.map((request) => request.sizes()));
      const bytes = sum(sizes.map(({ responseBodySize }) => responseBodySize));
      assert.ok(bytes > 0);
      return [{ work: 'The portal, up to its first screen', unit: 'kB', ours: bytes / 1000, atMost: 250 }];
    });
  });
