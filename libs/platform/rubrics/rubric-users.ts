import type { RubricDetails, RubricVersion } from '#contracts';
import type { Transaction } from '#database';
import type { Caller } from '../access/index.ts';

/** Lets a later feature say what depends on a rubric, and protect it. */
export abstract class RubricUsers {
  abstract of(transaction: Transaction, rubric: string): Promise<Pick<RubricDetails, 'testSets' | 'gatedServices'>>;

  /** Called before a new version is saved, in its transaction. It throws if the caller may not make the change. */
  abstract admit(transaction: Transaction, caller: Caller, next: RubricVersion): Promise<void>;
}
