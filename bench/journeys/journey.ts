import type { BrowserContext } from 'playwright-core';
import type { Bench } from '../bench.ts';
import { openScreen } from '../browser.ts';
import type { Tenant } from '../host.ts';
import { milliseconds } from '../measure.ts';
import { command } from '../programs.ts';
import { SERVICE } from '../workload.ts';
import { byHttp, byService, type Call, type Ids } from './calls.ts';

export const WAYS = ['service', 'HTTP', 'command'] as const;
type Way = (typeof WAYS)[number];

export interface Trip {
  bench: Bench;
  cases: number;
  call: Call;
  /** They fill in the `:names` of routes, commands and screens. */
  ids: Ids;
}

type Step = (trip: Trip) => unknown;

/** One feature, as each interface offers it. The features of a journey build on those before them. */
export interface Feature {
  name: string;
  /** Neither is timed. */
  before?: Step;
  after?: Step;
  call?: Step;
  /** No service that a host can inject does this. */
  needsHttp?: true;
  command?: string;
  /** The command needs no server. */
  isLocal?: true;
  exitCodes?: number[];
  /** Its path, and a text that shows once its data does. */
  screen?: [path: string, text: string];
}

export interface Timing {
  feature: string;
  way: Way | 'portal';
  ms: number;
}

/** Gives the milliseconds of each feature that the way has, and with a browser, of its screen. */
export async function travel(
  features: Feature[],
  way: Way,
  { bench, tenant, cases, browser }: { bench: Bench; tenant: Tenant; cases: number; browser?: BrowserContext },
): Promise<Timing[]> {
  const { api } = tenant;
  const ids: Ids = { service: SERVICE, testSet: 'cases', version: '1' };
  const filled = (pattern: string): string => pattern.replaceAll(/:(\w+)/g, (_, name: string) => ids[name] ?? '');
  const trip = { bench, cases, ids, call: (way === 'service' ? byService : byHttp)(tenant, ids) };

  const timings: Timing[] = [];
  for (const { name: feature, before, after, screen, ...ways } of features) {
    await before?.(trip);
    if (way === 'command' && ways.command) {
      const server = ways.isLocal ? [] : ['--url', api.origin, '--tenant', api.tenant];
      const args = [...filled(ways.command).split(' '), ...server];
      timings.push({ feature, way, ms: await milliseconds(() => command(bench, args, ways.exitCodes)) });
    } else if (way === 'command' || (way === 'service' && ways.needsHttp)) {
      await ways.call?.({ ...trip, call: byHttp(tenant, ids) });
    } else if (ways.call) timings.push({ feature, way, ms: await milliseconds(() => ways.call?.(trip)) });
    await after?.(trip);

    if (!browser || !screen) continue;
    const start = performance.now();
    const page = await openScreen(browser, api, filled(screen[0]), screen[1]);
    timings.push({ feature, way: 'portal', ms: performance.now() - start });
    await page.close();
  }
  return timings;
}
