import { USUAL_CONCURRENCY } from '#contracts';
import { wait } from './abort.ts';
import { Allowance } from './allowance.ts';
import { failed } from './failures.ts';
import { type Leave, Limiter } from './limiter.ts';
import type { Outcome } from './outcome.ts';
import { LONGEST_PATIENCE_MS, type Retry, RetryPlan } from './retries.ts';
import type { Route } from './routes.ts';

/** A call that is still refused after others have been held back this long is itself the cause, as by its size. */
const HOLDING_BACK_MS = 120_000;

/** The calls to one model, or to all of a connection's. */
export class Traffic {
  underWay = 0;
  answeredAt = -Infinity;
}

/**
 * Keeps the calls to one model within what its provider allows, and tries them again. Providers limit each model apart,
 * but a gateway may have one limit for all, so calls to its other models can be why this one's are refused.
 */
export class Throttle {
  private readonly allowance: Allowance;
  private readonly limiter: Limiter;
  private readonly own = new Traffic();
  /** Places that are kept through a rate limit. Growing meanwhile would give them away. */
  private kept = 0;

  constructor(
    private readonly route: Route,
    private readonly all: Traffic,
  ) {
    this.allowance = new Allowance(route.connection.concurrency);
    this.limiter = new Limiter(this.allowance);
  }

  /** Gives the outcome of the last try. */
  async send(tenant: string, signals: AbortSignal[], tryOnce: () => Promise<Outcome>): Promise<Outcome> {
    const plan = new RetryPlan(this.route.connection.retry);
    let leave: Leave | undefined;
    let keptMs = 0;
    try {
      for (;;) {
        const queuedAt = performance.now();
        leave ??= await this.limiter.enter(tenant, signals);
        if (!leave) return { ending: failed(this.route, 'models.aborted') };
        plan.leaveOut(performance.now() - queuedAt);
        const outcome = await this.counted(tryOnce);
        const retry = this.learnFrom(outcome);
        const waitMs = retry && plan.nextWaitMs(retry, this.isUp() ? this.all.answeredAt : undefined);
        if (!retry || waitMs === undefined) return outcome;
        // A tenant keeps its last places through a rate limit. Its other calls then wait too, and nobody takes the places.
        if (retry.cause !== 'rate-limit' || this.limiter.heldBy(tenant) > leastAfter(retry)) {
          leave();
          leave = undefined;
        }
        const kept = leave && keptMs < HOLDING_BACK_MS ? 1 : 0;
        keptMs += kept * waitMs;
        this.kept += kept;
        await wait(waitMs, signals);
        this.kept -= kept;
      }
    } finally {
      leave?.();
    }
  }

  private counted(tryOnce: () => Promise<Outcome>): Promise<Outcome> {
    const count = (change: number): void => {
      this.own.underWay += change;
      this.all.underWay += change;
    };
    count(1);
    return tryOnce().finally(() => count(-1));
  }

  /** Gives how to try again. An overload that our other calls may have caused counts as a rate limit. */
  private learnFrom({ retry, call }: Outcome): Retry | undefined {
    const { own, all, allowance } = this;
    const now = performance.now();
    // A model that is too busy for a lone call is down.
    if (retry?.isBusy && all.underWay === 0) own.answeredAt = -Infinity;
    if (retry?.cause === 'rate-limit' || (retry?.isBusy && this.isUp())) {
      allowance.refused(Math.max(own.underWay, leastAfter(retry)), now);
      return { ...retry, cause: 'rate-limit' };
    }
    // It may have run out of time in a queue of our making, and its next try should not meet the same.
    if (retry && call?.cutOff && all.underWay >= USUAL_CONCURRENCY)
      allowance.refused(Math.max(own.underWay, USUAL_CONCURRENCY) / 2, now);
    if (call?.servedModel) {
      own.answeredAt = all.answeredAt = now;
      if (this.kept === 0) allowance.answered(now);
    }
    return retry;
  }

  private isUp(): boolean {
    return performance.now() - this.own.answeredAt < LONGEST_PATIENCE_MS;
  }
}

/** An overload may be others' doing, and then going below the usual load would gain nothing. */
function leastAfter({ isBusy }: Retry): number {
  return isBusy ? USUAL_CONCURRENCY : 1;
}
