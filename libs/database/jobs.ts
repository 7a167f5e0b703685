import type { PgBoss } from 'pg-boss';
import { JOBS_SCHEMA } from './schema-state.ts';

const DAY_IN_SECONDS = 24 * 3600;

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
export async function newBoss(executeSql: ExecuteSql, isEmbedded: boolean): Promise<PgBoss> {
  const { PgBoss } = await import('pg-boss');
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
    // It would look after every queue, and each command that runs against a server leaves two behind.
    supervise: false,
    monitorIntervalSeconds: supervisionSeconds(isEmbedded),
  });
}

/** Also fills pg-boss's cache of queues, which `sendJob` could not do from inside a transaction. */
export function createQueue(boss: PgBoss, name: string): Promise<void> {
  // The handler decides when to give up, so the queue never does. By default it drops a job that has waited 14 days.
  return boss.createQueue(name, {
    heartbeatSeconds: 10,
    retryLimit: 1_000_000,
    retryDelay: 0,
    expireInSeconds: 7 * DAY_IN_SECONDS,
    retentionSeconds: 10_000 * DAY_IN_SECONDS,
  });
}

export async function sendJob(boss: PgBoss, { name, data, startAfter }: NewJob, executeSql: ExecuteSql): Promise<void> {
  await boss.send(name, data, { group: { id: data.tenant }, ...(startAfter && { startAfter }), db: { executeSql } });
}
