import type { Transaction } from '#database';
import type { ResolvedSpec, ServiceVersionRow } from '../services/index.ts';
import type { Grounds } from './decider.ts';

export interface UnsignedRelease {
  row: ServiceVersionRow;
  spec: ResolvedSpec;
  /** Absent where nothing was decided. */
  grounds?: Grounds;
}

/** Makes a version's evidence file, in the transaction that publishes it. */
export abstract class ReleaseSigner {
  /**
   * Does the slow part, and gives the quick one that signs. That is called once the release is in the audit log, whose
   * chain is held from then on.
   */
  abstract prepare(transaction: Transaction, release: UnsignedRelease): Promise<() => Promise<void>>;
}
