import type { DropCause, JsonObject, TaskKind, TokenUsage } from '#contracts';
import type { Transaction } from '#database';
import type { NewProposal } from '../adding.ts';

/** What a feature asks to have done: one call to a model for each item. */
export interface Work<Item extends object = object> {
  kind: TaskKind;
  /** They are stored for good, so an item points at texts and holds none. */
  items: Item[];
  /** What one call is guessed to take. */
  each: TokenUsage;
}

/** The prompt for one item, and how its reply is read. */
export interface Asking {
  instructions: string;
  message: string;
  schema: JsonObject;
  read(reply: string): Reading | Promise<Reading>;
}

export interface Reading {
  /** The model that wrote them is added to each origin, and copies are dropped. */
  proposals: NewProposal[];
  /** One for each that was left out. */
  dropped: DropCause[];
}

/**
 * Reads an item's texts, before the call and again as its reply is saved. It gives nothing where they have been erased,
 * replaced or locked meanwhile, and the item is then passed over.
 */
export type Ask<Item> = (transaction: Transaction, item: Item, testSet: string) => Promise<Asking | undefined>;
