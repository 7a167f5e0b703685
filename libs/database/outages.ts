import { setTimeout } from 'node:timers/promises';
import { EtterprovError } from '#contracts';

const PATIENCE_MS = 60_000;
const PAUSE_MS = 250;

/** A transaction that ended in this may or may not have been committed. */
export function isOutage(error: unknown): boolean {
  return error instanceof EtterprovError && error.code === 'database-unavailable';
}

/** Tries until the database is back, so `work` must be safe to do twice. Giving up is no `isOutage`, as it is final. */
export async function despiteOutage<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const start = performance.now(); ; await setTimeout(PAUSE_MS)) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error)) throw error;
      if (performance.now() - start > PATIENCE_MS) throw new Error('The database stayed away.', { cause: error });
    }
  }
}
