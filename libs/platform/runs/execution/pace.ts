import { type Case, type Stage, USUAL_CONCURRENCY } from '#contracts';
import { Semaphore } from '../../capabilities/index.ts';
import type { Window } from './window.ts';

/** The answers that wait for a judge are held in memory, and those that come together are saved in one statement. */
const MOST_CHARACTERS_UNDER_WAY = 8_000_000;

/** One attempt's places. Leaving a stage that it has no place in does nothing. */
export interface Turn {
  /** With how long a step took there, where that tells something about the provider. */
  leave(stage: Stage, ms?: number): void;
  /** Takes a place with the judges if that needs no waiting. */
  judgeAtOnce(): boolean;
  /** Takes none once the run is halted. */
  waitForJudge(halted: AbortSignal): Promise<unknown>;
  end(): void;
}

/** When an evaluation's attempts may start, and go on to be judged. */
export interface Pace {
  /** Gives nothing once the run is halted. */
  enter(halted: AbortSignal, testCase?: Case): Promise<Turn | undefined>;
  noteAnswer?(characters: number): void;
}

/** So many attempts at once, whatever they are doing. */
export function fixedPace(concurrency: number): Pace {
  const places = new Semaphore(concurrency);
  const turn: Turn = { leave() {}, judgeAtOnce: () => true, waitForJudge: async () => true, end: () => places.give() };
  return { enter: async (halted) => ((await places.take(halted)) ? turn : undefined) };
}

/** Answers and judges each have a window of their own, so that neither waits for the other. */
export class AutomaticPace implements Pace {
  private readonly attempts = new Semaphore(() => this.mostAttempts());
  private readonly places: Record<Stage, Semaphore>;
  private carefulAttempts = 0;
  private longestAnswer = 0;

  /** `room` is how many attempts can be risked now. The usual number always can, up to `most`. */
  constructor(
    private readonly windows: Record<Stage, Window>,
    private readonly most: number,
    private readonly room: () => number,
  ) {
    this.places = {
      answers: new Semaphore(() => windows.answers.size),
      // The room may shrink after the answers have queued up, as when a cap is set.
      judges: new Semaphore(() => Math.min(windows.judges.size, this.mostAttempts())),
    };
  }

  async enter(halted: AbortSignal, testCase?: Case): Promise<Turn | undefined> {
    const care = Number(testCase !== undefined && needsCare(testCase));
    this.carefulAttempts += care;
    const hasPlace = await this.attempts.take(halted);
    const end = (): void => {
      this.carefulAttempts -= care;
      if (hasPlace) this.attempts.give();
    };
    if (hasPlace && (await this.places.answers.take(halted))) return this.turn(end);
    end();
    return undefined;
  }

  noteAnswer(characters: number): void {
    this.longestAnswer = Math.max(this.longestAnswer, characters);
  }

  private mostAttempts(): number {
    const room = this.carefulAttempts > 0 ? 0 : Math.min(this.room(), MOST_CHARACTERS_UNDER_WAY / this.longestAnswer);
    return Math.min(this.most, Math.max(USUAL_CONCURRENCY, room));
  }

  private turn(end: () => void): Turn {
    const { windows, places } = this;
    const rounds: Partial<Record<Stage, number>> = {};
    const begin = (stage: Stage): true => {
      rounds[stage] = windows[stage].begin(places[stage].taken);
      return true;
    };
    const leave = (stage: Stage, ms?: number): void => {
      const round = rounds[stage];
      if (round === undefined) return;
      rounds[stage] = undefined;
      if (ms !== undefined) windows[stage].end(round, ms);
      places[stage].give();
    };
    begin('answers');
    return {
      leave,
      judgeAtOnce: () => places.judges.takeIfFree() && begin('judges'),
      waitForJudge: async (halted) => (await places.judges.take(halted)) && begin('judges'),
      end() {
        leave('answers');
        leave('judges');
        end();
      },
    };
  }
}

/** A queue at the provider would count against a time limit, and a host's evaluator has not said that it can take more. */
function needsCare({ steps }: Case): boolean {
  return steps.some(({ expected }) => expected.maxSeconds !== undefined || expected.checks !== undefined);
}
