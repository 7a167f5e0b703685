import { setMaxListeners } from 'node:events';
import type { Stop } from '#contracts';
import { type Ledger, mergeLedgers, type StopWatch } from '#rules';
import type { RunRow, Usage } from '../entities.ts';

const GRACE_MS = 1500;

/** After so many attempts in a row have waited out their retries in vain, the provider is taken to be down. */
const OUTAGE_ATTEMPTS = 50;

/** A run while this process works on it. `row` is kept up to date here, and saved by the recorder. */
export class ActiveRun {
  private readonly halting = new AbortController();
  private readonly aborting = new AbortController();
  private readonly unavailableInARow = { answers: 0, judges: 0 };
  private graceTimer?: NodeJS.Timeout;

  /** No attempt starts after this. */
  readonly halted: AbortSignal = this.halting.signal;
  /** Attempts in flight give up at this. */
  readonly aborted: AbortSignal = this.aborting.signal;

  /** For a run that may stop early. */
  watch?: StopWatch;

  constructor(readonly row: RunRow) {
    setMaxListeners(0, this.aborted);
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
    const { usage } = this.row.progress;
    usage[role] = mergeLedgers(usage[role], ledger);
  }

  noteAvailability(role: keyof Usage, unavailableModel?: string): void {
    this.unavailableInARow[role] = unavailableModel ? this.unavailableInARow[role] + 1 : 0;
    if (unavailableModel && this.unavailableInARow[role] >= OUTAGE_ATTEMPTS) {
      this.stop({ reason: 'provider-unavailable', params: { model: unavailableModel } });
    }
  }
}
