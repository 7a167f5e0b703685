import { anyAborted, onAbort } from './abort.ts';

/** Gives the place back. */
export type Leave = () => void;

interface Share {
  active: number;
  waiting: Set<(leave: Leave) => void>;
}

/**
 * Shares the places for calls among the tenants. A free place goes to the tenant that has the fewest, and a tenant that
 * has none never waits.
 */
export class Limiter {
  /** In the order that they were last served, so that tenants with equal shares take turns. */
  private readonly shares = new Map<string, Share>();
  private active = 0;

  /** A tenant may hold `heldForEachFree` places for each that is still free. */
  constructor(
    private readonly limit: { size: number },
    private readonly heldForEachFree = Infinity,
  ) {}

  heldBy(tenant: string): number {
    return this.shares.get(tenant)?.active ?? 0;
  }

  /** Gives nothing, and takes no place, if a signal aborts first. */
  enter(tenant: string, signals: AbortSignal[]): Promise<Leave | undefined> {
    if (anyAborted(signals)) return Promise.resolve(undefined);
    const share = this.shares.get(tenant) ?? { active: 0, waiting: new Set() };
    this.shares.set(tenant, share);
    if (share.waiting.size === 0 && this.hasRoomFor(share)) return Promise.resolve(this.admit(tenant, share));
    return new Promise((resolve) => {
      const settle = (leave?: Leave): void => {
        share.waiting.delete(settle);
        this.forgetIfIdle(tenant, share);
        release();
        resolve(leave);
      };
      const release = onAbort(signals, settle);
      share.waiting.add(settle);
    });
  }

  private hasRoomFor({ active }: Share): boolean {
    const free = Math.floor(this.limit.size - this.active);
    return active === 0 || (free > 0 && active < this.heldForEachFree * free);
  }

  private admit(tenant: string, share: Share): Leave {
    this.active++;
    share.active++;
    this.shares.delete(tenant);
    this.shares.set(tenant, share);
    return () => {
      this.active--;
      share.active--;
      this.forgetIfIdle(tenant, share);
      this.admitWaiting();
    };
  }

  private admitWaiting(): void {
    for (;;) {
      const [next] = [...this.shares]
        .filter(([, share]) => share.waiting.size > 0 && this.hasRoomFor(share))
        .toSorted(([, a], [, b]) => a.active - b.active);
      if (!next) return;
      const [longestWaiting] = next[1].waiting;
      longestWaiting?.(this.admit(...next));
    }
  }

  private forgetIfIdle(tenant: string, { active, waiting }: Share): void {
    if (active === 0 && waiting.size === 0) this.shares.delete(tenant);
  }
}
