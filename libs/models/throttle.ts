import { wait } from './abort.ts';
import { Allowance } from './allowance.ts';
import { failed } from './failures.ts';
import { type Leave, Limiter } from './limiter.ts';
import type { Outcome } from './outcome.ts';
import { RetryPlan } from './retries.ts';
import type { Route } from './routes.ts';

/** Keeps the calls to one model within what its provider allows, and tries them again. Providers limit each model apart. */
export class Throttle {
  private readonly allowance: Allowance;
  private readonly limiter: Limiter;
  private underWay = 0;
  /** Places that are kept through a rate limit. Growing meanwhile would give them away. */
  private kept = 0;

  constructor(private readonly route: Route) {
    this.allowance = new Allowance(route.connection.concurrency);
    this.limiter = new Limiter(this.allowance);
  }

  /** Gives the outcome of the last try. */
  async send(tenant: string, signals: AbortSignal[], tryOnce: () => Promise<Outcome>): Promise<Outcome> {
    const plan = new RetryPlan(this.route.connection.retry);
    let leave: Leave | undefined;
    try {
      for (;;) {
        const queuedAt = performance.now();
        leave ??= await this.limiter.enter(tenant, signals);
        if (!leave) return { ending: failed(this.route, 'models.aborted') };
        plan.leaveOut(performance.now() - queuedAt);
        const outcome = await this.learnFrom(tryOnce);
        const waitMs = outcome.retry && plan.nextWaitMs(outcome.retry);
        if (waitMs === undefined) return outcome;
        // A tenant keeps its last place through a rate limit. Its other calls then wait too, and nobody takes the place.
        if (outcome.retry?.cause !== 'rate-limit' || this.limiter.heldBy(tenant) > 1) {
          leave();
          leave = undefined;
        }
        const kept = leave ? 1 : 0;
        this.kept += kept;
        await wait(waitMs, signals);
        this.kept -= kept;
      }
    } finally {
      leave?.();
    }
  }

  private async learnFrom(tryOnce: () => Promise<Outcome>): Promise<Outcome> {
    this.underWay++;
    const outcome = await tryOnce().finally(() => this.underWay--);
    if (outcome.retry?.cause === 'rate-limit') this.allowance.refused(this.underWay, performance.now());
    else if (outcome.call?.servedModel && this.kept === 0) this.allowance.answered(performance.now());
    return outcome;
  }
}
