import { mean, sampleStandardDeviation } from 'simple-statistics';
import { USUAL_CONCURRENCY } from '#contracts';

/** The answers' and the judges' least, together, are the usual load. */
const LEAST = USUAL_CONCURRENCY / 2;
/** Added to every time, so that a few milliseconds of our own work do not look like a queue. */
const SLACK_MS = 50;
/** Times as slow as the best round: what shows no queue, and what the size is steered to where there is one. */
const SLOWNESS = { calm: 1.15, aim: 1.25 };
const CALM_ROUNDS_TO_DOUBLE = 3;

/**
 * How many calls to have under way, going by how long they take. It doubles for as long as they get no slower, and
 * shrinks when they do, since they are then waiting in a queue: the provider's, or ours after a rate limit.
 */
export class Window {
  size: number;
  /** A call that began in an earlier round says nothing about the present size. */
  round = 0;
  /** Logarithms, since the times of a model's calls differ by factors. */
  private times: number[] = [];
  private longestMs = 0;
  private wasFull = false;
  private best = Infinity;
  private calmRounds = CALM_ROUNDS_TO_DOUBLE;

  /** It stays far enough from `timeoutMs` that no queue of its own making reaches that. */
  constructor(
    private readonly most: number,
    private readonly timeoutMs: number,
    private readonly least = Math.min(LEAST, most),
  ) {
    this.size = Math.min(USUAL_CONCURRENCY, most);
  }

  /** Gives the round to report the call under. */
  begin(underWay: number): number {
    this.wasFull ||= underWay + 1 > this.size;
    return this.round;
  }

  /** Infinity for a call that the provider was too busy for. */
  end(round: number, ms: number): void {
    if (round !== this.round) return;
    if (ms > this.timeoutMs / 2 || ms === Infinity) return this.resize(1 / 2);
    this.times.push(Math.log(ms + SLACK_MS));
    this.longestMs = Math.max(this.longestMs, ms);
    if (this.times.length < Math.max(USUAL_CONCURRENCY, this.size / 2)) return;
    const mayGrow = this.wasFull && this.longestMs < this.timeoutMs / 4;
    this.resize(Math.min(this.wantedFactor(), mayGrow ? 2 : 1));
  }

  /** A round counts as slower only by what chance cannot explain. */
  private wantedFactor(): number {
    const typical = mean(this.times);
    const doubt = (2 * sampleStandardDeviation(this.times)) / Math.sqrt(this.times.length);
    // At the least size the slowness is not of our making: the cases are harder, or others keep the provider busy.
    this.best = Math.min(this.size > this.least ? this.best : Infinity, typical + doubt);
    const slowness = Math.exp(typical - doubt - this.best);
    this.calmRounds = slowness < SLOWNESS.calm ? this.calmRounds + 1 : 0;
    return this.calmRounds > CALM_ROUNDS_TO_DOUBLE ? 2 : Math.max(1 / 2, SLOWNESS.aim / slowness);
  }

  private resize(factor: number): void {
    this.size = Math.max(this.least, Math.min(this.most, this.size * factor));
    this.round++;
    this.times = [];
    this.longestMs = 0;
    this.wasFull = false;
  }
}
