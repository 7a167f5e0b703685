import type { FakeReply } from '#testing';
import type { Conditions } from './workload.ts';

/** How long the fake provider takes over a call, or its refusal. */
export class ProviderLimits {
  private readonly freeAt: number[];
  /** When the allowance for a minute is whole again. It is given out evenly, and a second's worth can be saved up. */
  private wholeAt = 0;

  constructor(private readonly conditions: Conditions) {
    this.freeAt = Array<number>(conditions.atOnce ?? 0).fill(0);
  }

  admit(now: number): number | FakeReply {
    const { delayMs = 0, atOnce, queues, perMinute } = this.conditions;
    const refusal = { error: 'rate-limit', retryAfterSeconds: 1 } as const;
    if (perMinute) {
      if (this.wholeAt > now + 1000) return refusal;
      this.wholeAt = Math.max(this.wholeAt, now) + 60_000 / perMinute;
    }
    if (!atOnce) return delayMs;
    const freeAt = this.freeAt[0] ?? 0;
    // A timer may fire a millisecond early.
    if (freeAt > now + 2 && !queues) return refusal;
    const endsAt = Math.max(freeAt, now) + delayMs;
    this.freeAt.shift();
    this.freeAt.push(endsAt);
    return endsAt - now;
  }
}
