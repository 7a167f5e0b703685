import { onAbort } from '#models';

/** How much may be under way at once, such as an evaluation's attempts. Waiters are served in turn. */
export class Semaphore {
  private readonly waiting = new Set<() => void>();
  private held = 0;

  /** A size that changes is read whenever a place is asked for or given back. It is at least 1. */
  constructor(private readonly size: number | (() => number)) {}

  get taken(): number {
    return this.held;
  }

  /** Takes a place only if that needs no waiting. */
  takeIfFree(): boolean {
    if (this.waiting.size > 0 || !this.hasRoom()) return false;
    this.held++;
    return true;
  }

  /** Gives false, and takes nothing, once `halted` has aborted. */
  async take(halted: AbortSignal): Promise<boolean> {
    if (halted.aborted) return false;
    if (this.takeIfFree()) return true;
    return new Promise((resolve) => {
      const settle = (): void => {
        this.waiting.delete(settle);
        release();
        if (!halted.aborted) this.held++;
        resolve(!halted.aborted);
      };
      this.waiting.add(settle);
      const release = onAbort([halted], settle);
    });
  }

  give(): void {
    this.held--;
    for (const next of this.waiting) {
      if (!this.hasRoom()) return;
      next();
    }
  }

  private hasRoom(): boolean {
    return this.held + 1 <= (typeof this.size === 'number' ? this.size : this.size());
  }
}
