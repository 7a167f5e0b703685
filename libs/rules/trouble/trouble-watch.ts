import { Stage, type Stop, type Trouble } from '#contracts';
import { type Failure, isUnreachable } from './causes.ts';

export const SILENCE_SECONDS = 45;
const FAILURES_TO_TELL = 3;
const FAILURES_TO_STOP = { least: 5, most: 20, shareOfRun: 1 / 4 };

/** A run also stops after failing for this long, since time-outs could take hours to reach `FAILURES_TO_STOP`. */
const PATIENCE_MS = 300_000;

/** The most attempts that a run risks, whatever its concurrency, before one has been both answered and scored. */
const FIRST_ATTEMPTS = 24;

/** The failures since the stage last gave a result. */
interface Streak {
  since: number;
  failures: number;
  /** Failures of attempts that had not failed before. Only these stop a run, so that a resume always gets further. */
  newFailures: number;
  latest?: Failure;
}

type Ending = { failure: Failure; hasFailedBefore?: boolean } | 'result' | 'nothing-asked';

/** Follows whether a run gets answers and verdicts, and says when it should tell someone, hold back or stop. */
export class TroubleWatch {
  private readonly underWay = { answers: 0, judges: 0 };
  private readonly streaks: Record<Stage, Streak>;
  private readonly limit: number;
  /** Whether an attempt has been both answered and scored. */
  hasSeenOneThrough = false;

  constructor(
    private readonly service: string,
    planned: number,
    private readonly now: () => number,
  ) {
    const { least, most, shareOfRun } = FAILURES_TO_STOP;
    this.limit = Math.min(Math.max(Math.ceil(planned * shareOfRun), least), most);
    this.streaks = { answers: this.newStreak(), judges: this.newStreak() };
  }

  begin(stage: Stage): void {
    if (this.underWay[stage]++ === 0) this.restartClock(stage);
  }

  end(stage: Stage, ending: Ending): void {
    this.underWay[stage]--;
    if (typeof ending === 'object') {
      const streak = this.streaks[stage];
      streak.failures++;
      streak.newFailures += Number(!ending.hasFailedBefore);
      streak.latest = ending.failure;
      return;
    }
    this.hasSeenOneThrough ||= stage === 'judges';
    if (ending === 'result') this.streaks[stage] = this.newStreak();
    else this.restartClock(stage);
  }

  get trouble(): Trouble[] {
    return Stage.options.flatMap((stage) => {
      const { since, failures, latest } = this.streaks[stage];
      const isSilent = this.underWay[stage] > 0 && this.now() - since >= SILENCE_SECONDS * 1000;
      return isSilent || failures >= FAILURES_TO_TELL
        ? { stage, cause: latest?.cause ?? 'silent', attempts: failures }
        : [];
    });
  }

  /**
   * Asked before each attempt. Failures come back sooner than answers, so at the limit the run first waits for the
   * attempts that are under way, and goes on if one of them gets a result.
   */
  nextStep(attemptsUnderWay: number): 'go-on' | 'wait' | Stop {
    const [stage = 'answers'] = Stage.options.toSorted(
      (a, b) => this.streaks[b].newFailures - this.streaks[a].newFailures,
    );
    const { since, newFailures, latest } = this.streaks[stage];
    const isOutOfPatience = newFailures >= FAILURES_TO_TELL && this.now() - since >= PATIENCE_MS;
    const isAtLimit = newFailures >= this.limit;
    if (latest && (isOutOfPatience || (isAtLimit && attemptsUnderWay === 0)))
      return stopAfterFailures(stage, latest, this.service);
    const risksTooMuch = !this.hasSeenOneThrough && newFailures + attemptsUnderWay >= FIRST_ATTEMPTS;
    return isAtLimit || risksTooMuch ? 'wait' : 'go-on';
  }

  /** Asked before an answer that has had to wait is judged. */
  nextVerdict(): 'go-on' | 'wait' | Stop {
    const { answers, judges } = this.underWay;
    return this.streaks.judges.newFailures < this.limit ? 'go-on' : this.nextStep(answers + judges);
  }

  private newStreak(): Streak {
    return { since: this.now(), failures: 0, newFailures: 0 };
  }

  /** Time in which nothing was asked does not count as silence. */
  private restartClock(stage: Stage): void {
    if (this.streaks[stage].failures === 0) this.streaks[stage].since = this.now();
  }
}

function stopAfterFailures(stage: Stage, { cause, model }: Failure, service: string): Stop {
  const isOutage = isUnreachable({ cause });
  if (isOutage && model) return { reason: 'provider-unavailable', params: { model } };
  if (stage === 'judges') return { reason: 'no-verdicts' };
  return isOutage ? { reason: 'service-unavailable', params: { service } } : { reason: 'no-answers' };
}
