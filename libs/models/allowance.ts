/** After this long without a rate limit, the allowance doubles with each round of calls. */
const CALM_MS = 10_000;

/** What it grows by in the first round after a rate limit: the larger of these two. That doubles with each round. */
const FIRST_GROWTH = { share: 1 / 128, places: 1 / 8 };

/**
 * How many calls to one model its provider takes at once. A refusal shows that it takes those that are under way and no
 * more. That holds for a limit on calls a minute too, where refusals go on until the calls come no faster than allowed.
 */
export class Allowance {
  size: number;
  private rounds = 0;
  private refusedAt = -Infinity;

  constructor(private readonly most: number) {
    this.size = most;
  }

  refused(othersUnderWay: number, now: number): void {
    this.size = Math.max(1, Math.min(Math.floor(this.size), othersUnderWay));
    this.rounds = 0;
    this.refusedAt = now;
  }

  answered(now: number): void {
    const first = Math.max(FIRST_GROWTH.share, FIRST_GROWTH.places / this.size);
    const growth = now - this.refusedAt > CALM_MS ? 1 : Math.min(1, first * 2 ** this.rounds);
    this.rounds += 1 / this.size;
    this.size = Math.min(this.most, this.size + growth);
  }
}
