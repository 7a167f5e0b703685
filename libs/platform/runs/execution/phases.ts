import { setTimeout } from 'node:timers/promises';
import { ModelCall, type Phase } from '#contracts';
import { secretsIn } from '#rules';
import { DeadlineError, detailOf, withDeadline } from '../../capabilities/index.ts';
import { type Service, ServiceFailure, type Task } from '../../services/index.ts';

const DEFAULT_SECONDS: Record<Phase, number> = { setup: 60, step: 300, cleanup: 60 };

/** How long a phase that was given up on gets to report the call that was cut off, and to end before cleanup begins. */
const WIND_DOWN_MS = 1000;

/** What is the same in every phase of an attempt. */
export type AttemptTask = Omit<Task, 'session' | 'step' | 'context' | 'reportCall' | 'reportWait' | 'redact'>;

export interface PhaseRecord {
  phase: Phase;
  ms: number;
  waitedMs: number;
  calls: ModelCall[];
  failure?: ServiceFailure;
}

/** Runs one attempt's setup, steps and cleanup, each under its own time limit, and logs what each did. */
export class Phases {
  readonly log: PhaseRecord[] = [];
  readonly secrets: string[] = [];
  private readonly reported = new Set<unknown>();
  private readonly lifetime = new AbortController();
  private context: unknown;
  private lastWork: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly service: Service,
    private readonly attempt: AttemptTask,
    public session: string,
  ) {}

  get failed(): boolean {
    return this.log.some(({ failure }) => failure);
  }

  /** Holds what setup gave, for the later phases. */
  keep(context: unknown): void {
    this.context = context;
    this.secrets.push(...secretsIn(context));
  }

  /** Gives nothing where the phase failed. */
  async run<Result>(phase: Phase, step: number, work: (task: Task) => Promise<Result>): Promise<Result | undefined> {
    const record: PhaseRecord = { phase, ms: 0, waitedMs: 0, calls: [] };
    this.log.push(record);
    const { [phase]: seconds = DEFAULT_SECONDS[phase] } = this.service.timeoutSeconds ?? {};
    // A cancel must not cut the cleanup short.
    const outer = phase === 'cleanup' ? new AbortController().signal : this.attempt.signal;
    const start = performance.now();
    const begin = (signal: AbortSignal): Promise<Result> => {
      const task = this.taskFor(record, step, signal);
      return (this.lastWork = this.service.within(task, this.lifetime.signal, () => work(task)));
    };
    try {
      return await (seconds === null ? begin(outer) : withDeadline(seconds, outer, begin));
    } catch (error) {
      record.failure = failureOf(error, outer, seconds ?? 0);
      return undefined;
    } finally {
      record.ms = Math.round(performance.now() - start);
      if (record.failure) await Promise.race([Promise.allSettled([this.lastWork]), setTimeout(WIND_DOWN_MS)]);
    }
  }

  /** What the attempt left running in the background is no longer its work, and a call under way counts as cut off. */
  close(): void {
    // Without a reason, each attempt would pay for an exception's stack trace.
    this.lifetime.abort('closed');
  }

  private taskFor(record: PhaseRecord, step: number, signal: AbortSignal): Task {
    const { attempt, session, context, reported, secrets } = this;
    const reportCall = (report: ModelCall): void => {
      const call = ModelCall.parse(report);
      const key = call.id ?? Symbol();
      if (!reported.has(key)) record.calls.push(call);
      reported.add(key);
    };
    const reportWait = (ms: number): void => void (record.waitedMs += ms > 0 ? ms : 0);
    return {
      ...attempt,
      session,
      step,
      context,
      signal,
      reportCall,
      reportWait,
      redact: (secret) => void secrets.push(secret),
    };
  }
}

function failureOf(error: unknown, signal: AbortSignal, seconds: number): ServiceFailure {
  if (signal.aborted) return new ServiceFailure({ code: 'runs.error.stopped' });
  if (error instanceof ServiceFailure) return error;
  if (error instanceof DeadlineError) return new ServiceFailure({ code: 'runs.error.timed-out', params: { seconds } });
  return new ServiceFailure({ code: 'runs.error.threw', params: { detail: detailOf(error) } });
}
