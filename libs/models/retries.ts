import type { Reply } from './poster.ts';
import type { Connection } from './routes.ts';

const LONGEST_ASKED_WAIT_MS = 120_000;
const LONGEST_BACKOFF_MS = 30_000;
/** How long a call is tried again, for rate limits or errors. A provider that hangs could otherwise hold it an hour. */
const PATIENCE_MS = 600_000;
/** How long our other calls may crowd a call out. One that is too large for the limit would otherwise never end. */
export const LONGEST_PATIENCE_MS = 3_600_000;

/** Why a call is worth trying again, and how long the provider asked us to wait. */
export interface Retry {
  cause: 'passing-error' | 'rate-limit';
  askedMs?: number;
  /** The provider says that it is overloaded, which it also does when it is down. */
  isBusy?: boolean;
}

/** Decides the waits between the tries of one call. */
export class RetryPlan {
  private errors = 0;
  private rateLimits = 0;
  private limitedSince?: number;
  private start = performance.now();

  constructor(private readonly settings: Connection['retry']) {}

  /** Time in our own queue is not the provider's fault, and uses up no patience. */
  leaveOut(ms: number): void {
    this.start += ms;
    if (this.limitedSince !== undefined) this.limitedSince += ms;
  }

  /** Undefined when it is time to give up. `answeredAt` is when another call last got through. */
  nextWaitMs({ cause, askedMs }: Retry, answeredAt = -Infinity): number | undefined {
    if (askedMs !== undefined && askedMs > LONGEST_ASKED_WAIT_MS) return undefined;
    const { times, firstWaitMs } = this.settings;
    if (cause === 'passing-error') {
      const earlier = this.errors++;
      const hasTime = performance.now() - this.start < PATIENCE_MS;
      return earlier < times && hasTime ? (askedMs ?? backoff(firstWaitMs, earlier)) : undefined;
    }
    const earlier = this.rateLimits++;
    // The floor grows, so that a provider that keeps asking for no wait is not hammered.
    const waitMs = Math.max(askedMs ?? backoff(firstWaitMs, earlier), backoff(1, earlier));
    this.limitedSince ??= performance.now();
    const deadline = Math.min(
      Math.max(this.limitedSince, answeredAt) + PATIENCE_MS,
      this.limitedSince + LONGEST_PATIENCE_MS,
    );
    return performance.now() + waitMs <= deadline ? waitMs : undefined;
  }
}

function backoff(firstWaitMs: number, earlier: number): number {
  const doubled = firstWaitMs * 2 ** Math.min(earlier, 30);
  return Math.min(doubled, Math.max(LONGEST_BACKOFF_MS, firstWaitMs)) * (1 - Math.random() / 4);
}

export function askedWaitMs(headers: Reply['headers']): number | undefined {
  const [after = ''] = [headers['retry-after']].flat();
  const seconds = after === '' ? NaN : Number(after);
  const candidates = [
    Number.parseFloat(String(headers['retry-after-ms'])),
    Number.isNaN(seconds) ? Date.parse(after) - Date.now() : seconds * 1000,
  ];
  return candidates.find((ms) => ms >= 0);
}
