import { setMaxListeners } from 'node:events';
import type { Stop } from '#contracts';
import { type Ledger, mergeLedgers, type StopWatch, TroubleWatch } from '#rules';
import type { RunRow, Usage } from '../entities.ts';

const GRACE_MS = 1500;

/** A run while this process works on it. `row` is kept up to date here, and saved by the recorder. */
export class ActiveRun {
  private readonly halting = new AbortController();
  private readonly aborting = new AbortController();
  private graceTimer?: NodeJS.Timeout;

  /** No attempt starts after this. */
  readonly halted: AbortSignal = this.halting.signal;
  /** Attempts in flight give up at this. */
  readonly aborted: AbortSignal = this.aborting.signal;

  /** For a run that may stop early. */
  watch?: StopWatch;
  readonly troubles: TroubleWatch;

  constructor(readonly row: RunRow) {
    setMaxListeners(0, this.aborted);
    this.troubles = new TroubleWatch(row.service, row.progress.counts.total, () => performance.now());
  }

  /** Ends the run. The first reason stands. */
  stop(stop: Stop, graceMs = GRACE_MS): void {
    if (this.row.stop) return;
    this.row.stop = stop;
    this.halt(graceMs);
  }

  /** Leaves the run for now. Attempts in flight are paid for, so they get some time to finish. */
  halt(graceMs: number): void {
    this.halting.abort();
    clearTimeout(this.graceTimer);
    this.graceTimer = setTimeout(() => this.aborting.abort(), graceMs).unref();
  }

  /** Leaves the run to the next worker, unless it is being left already. */
  handOver(graceSeconds: number): void {
    if (!this.halted.aborted) this.halt(graceSeconds * 1000);
  }

  spend(role: keyof Usage, ledger: Ledger): void {
    const { progress } = this.row;
    for (const usage of [progress.usage, (progress.unbooked ??= { answers: [], judges: [] })])
      usage[role] = mergeLedgers(usage[role], ledger);
  }
}
