// PGlite blocks the thread that it runs on, so it has this one to itself.
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { DURABLE_START, durability } from './durability.ts';
import { memoryCopyOf } from './memory-copy.ts';
import { wiping } from './page-wiping.ts';
import { lacksRoom } from './room.ts';
import { keepUp } from './upkeep.ts';

/** Bytes of the wire protocol, which get PostgreSQL's reply, or an instruction, which gets an empty one. */
export type ThreadRequest = Uint8Array<ArrayBuffer> | 'reset' | 'close';

export interface Storage {
  directory: string;
  /** Works on a copy in memory, and leaves the directory as it is. */
  inMemory?: boolean;
}

const UPKEEP_MS = 60_000;

// The cache is small, since all of it is zeroed at each start, and the operating system caches the files too.
const startParams = [...DURABLE_START, '-c', 'shared_buffers=32MB'];

const { directory, inMemory } = workerData as Storage;
const database = await PGlite.create(
  inMemory
    ? { startParams, extensions: { copy: memoryCopyOf(directory) } }
    : { startParams, extensions: { durability, wiping }, dataDir: directory },
);
let keptUpAt = performance.now();

const READY_AND_IDLE = Buffer.from('Z\0\0\0\x05I');

async function serve(request: ThreadRequest): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof request !== 'string') {
    const reply = await replyTo(request);
    const isBetweenTransactions = READY_AND_IDLE.equals(reply.subarray(-READY_AND_IDLE.length));
    if (isBetweenTransactions && performance.now() - keptUpAt > UPKEEP_MS) await upkeep();
    return reply;
  }
  for (const statement of ['ROLLBACK', 'DISCARD ALL']) await database.exec(statement);
  if (request === 'close') await upkeep().finally(() => database.close());
  return new Uint8Array();
}

/** Not `execProtocolRaw`, which also parses each reply and keeps it, so that a backup would hold the whole database. */
async function replyTo(request: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  await database.execProtocolRawStream(request, { onRawData: (bytes) => chunks.push(bytes.slice()) });
  // A small Buffer is a view of a larger one, all of which would be sent without the copy.
  return new Uint8Array(Buffer.concat(chunks));
}

async function upkeep(): Promise<void> {
  if (inMemory || lacksRoom(directory)) return;
  await keepUp(async (statement) => (await database.exec(statement)).flatMap(({ rows }) => rows as never[]));
  keptUpAt = performance.now();
}

let previous = Promise.resolve();
parentPort?.on('message', (request: ThreadRequest) => {
  previous = previous.then(async () => {
    const reply = await serve(request);
    parentPort?.postMessage(reply, [reply.buffer]);
  });
});
