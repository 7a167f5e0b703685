import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import type { JsonObject, Settings } from '#contracts';
import { proxyFor } from '#rules';
import { Amount } from '../commands/options.ts';
import { DEFAULTS } from '../defaults.ts';
import { Failure } from '../failure.ts';
import type { Terminal } from '../terminal/terminal.ts';

const PAUSE_MS = 200;
const LONGEST_TRY_MS = 5000;

/** What a gateway answers for a service that is not up behind it. */
const NOT_UP = [502, 503, 504];

export const ReadyOptions = z.object({
  readyUrl: z.url({ protocol: /^https?$/ }).optional(),
  readyTimeout: Amount.pipe(z.number().max(86_400)).optional(),
});

/** Where a remote service is called, unless that is through a proxy, which says nothing of when it is up. */
export function addressOf(
  { remoteServices, proxies }: Settings,
  spec: JsonObject,
  environment: string,
): string | undefined {
  const address = spec.kind === 'remote' ? remoteServices[String(spec.service)]?.environments[environment] : undefined;
  return address && !proxyFor(address.url, proxies, address.proxy) ? address.url : undefined;
}

/** A health check must succeed. The service's own address need only answer, since it is sent no key and no question. */
export async function untilReady(
  terminal: Terminal,
  { readyUrl, readyTimeout = DEFAULTS.readySeconds }: z.infer<typeof ReadyOptions>,
  own?: string,
): Promise<void> {
  const url = readyUrl ?? own;
  if (!url) return;
  // The rest of an address may hold a secret.
  const address = new URL(url).origin;
  const deadline = performance.now() + 1000 * readyTimeout;
  for (let tries = 0; ; tries++) {
    const patienceMs = Math.ceil(Math.min(LONGEST_TRY_MS, Math.max(PAUSE_MS, deadline - performance.now())));
    const status = await statusOf(url, patienceMs);
    if (typeof status === 'number' && (readyUrl ? status < 300 : !NOT_UP.includes(status))) return;
    if (performance.now() >= deadline) {
      const detail = typeof status === 'number' ? `HTTP ${status}` : status;
      throw new Failure({ code: 'cli.local-gate.never-up', params: { address, seconds: readyTimeout, detail } });
    }
    if (tries === 0) terminal.note([terminal.text('cli.local-gate.waiting', { address })]);
    await setTimeout(PAUSE_MS);
  }
}

/** Or the code of what went wrong. */
async function statusOf(url: string, patienceMs: number): Promise<number | string> {
  const { get } = await (new URL(url).protocol === 'https:' ? import('node:https') : import('node:http'));
  return new Promise((resolve) => {
    get(url, { agent: false, signal: AbortSignal.timeout(patienceMs) }, (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    }).on('error', ({ code = 'ERROR' }: NodeJS.ErrnoException) => resolve(code === 'ABORT_ERR' ? 'ETIMEDOUT' : code));
  });
}
