import { PgBoss } from 'pg-boss';
import { JOBS_SCHEMA } from './schema-state.ts';

const DAY_IN_SECONDS = 24 * 3600;

/** In place of a tenant, in a job that is sent again on a schedule. No tenant can have this name. */
export const EVERY_TENANT = '*';

/** An SQL condition on pg-boss's jobs. */
export const MUST_NOT_BE_LOST = `state IN ('created', 'retry', 'active') AND data->>'tenant' <> '${EVERY_TENANT}'`;

/** Jobs hold ids only. */
export interface JobData {
  tenant: string;
  id: string;
}

export interface NewJob {
  /** Its queue. */
  name: string;
  data: JobData;
  startAfter?: Date | string;
}

type ExecuteSql = (text: string, values?: unknown[]) => Promise<{ rows: unknown[] }>;

/** Each look for dead workers is a synced write, and an embedded database has no other worker to find. */
export function supervisionSeconds(isEmbedded: boolean): number {
  return isEmbedded ? 30 : 2;
}

/** Starting it brings its own schema up to date, under a lock of its own. */
export function newBoss(executeSql: ExecuteSql, isEmbedded: boolean): PgBoss {
  return new PgBoss({
    db: { executeSql },
    backend: isEmbedded ? 'pglite' : 'postgres',
    schema: JOBS_SCHEMA,
    createSchema: false,
    schedule: false,
    // Only the owner of the tables could, and they stay small.
    reindex: false,
    monitorVacuum: false,
    registerInstance: false,
    // It would otherwise report every poll to a host's global providers.
    openTelemetry: { enabled: false },
    // It would look after every queue, also those of other hosts and of commands that have ended.
    supervise: false,
    monitorIntervalSeconds: supervisionSeconds(isEmbedded),
  });
}

/** Also fills pg-boss's cache of queues, which `sendJob` could not do from inside a transaction. */
export async function createQueue(boss: PgBoss, name: string): Promise<void> {
  // The handler decides when to give up, so the queue never does. By default it drops a job that has waited 14 days.
  const options = {
    heartbeatSeconds: 10,
    retryLimit: 1_000_000,
    retryDelay: 0,
    expireInSeconds: 7 * DAY_IN_SECONDS,
    retentionSeconds: 10_000 * DAY_IN_SECONDS,
  };
  await boss.createQueue(name, options);
  // Creating leaves a queue that exists as it was. Updating also marks it as in use.
  await boss.updateQueue(name, options);
}

export async function sendJob(
  boss: PgBoss,
  { name, data, startAfter }: NewJob,
  executeSql?: ExecuteSql,
): Promise<void> {
  const options = {
    group: { id: data.tenant },
    ...(startAfter && { startAfter }),
    ...(executeSql && { db: { executeSql } }),
  };
  if (!(await boss.send(name, data, options))) throw new Error(`The queue ${name} is gone.`);
}
