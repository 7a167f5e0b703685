import type { Transaction } from '#database';
import type { Ledger, StopRule } from '#rules';
import type { RunRow } from './entities.ts';

export type GatedRun = Pick<
  RunRow,
  | 'service'
  | 'specHash'
  | 'testSet'
  | 'versionId'
  | 'repetitions'
  | 'environment'
  | 'plan'
  | 'progress'
  | 'carriedOrigin'
  | 'branch'
>;

/** What a gate is expected to ask for beside a run. */
export interface Extras {
  isConfirmed: boolean;
  judgeCalls: number;
}

/** Lets the gates, which are a later feature, have their say on runs of whole test sets. */
export abstract class Gatekeeper {
  /** When the run may stop early. Cases are given by position. */
  abstract stopRules(transaction: Transaction, run: GatedRun): Promise<StopRule[]>;

  /** `before` are the runs that are planned ahead of it, whose results nobody knows yet. */
  abstract extras(transaction: Transaction, run: GatedRun, before: GatedRun[]): Promise<Extras>;

  /** Whether the run could turn out to be the one that confirms a pass. */
  abstract wouldConfirm(transaction: Transaction, run: GatedRun): Promise<boolean>;

  /** Tries the run's judges on the gate's controls, unless that has been done. Gives what it cost. */
  abstract tryControls(tenant: string, run: GatedRun, signal: AbortSignal): Promise<Ledger>;

  /** Is told of an evaluation's completed runs as the last of them ends. Gives those that must be confirmed. */
  abstract toConfirm(transaction: Transaction, runs: RunRow[]): Promise<RunRow[]>;
}
