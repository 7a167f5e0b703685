// What several features do.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { NewRun, RunSummary } from '#contracts';
import { ended } from '../measure.ts';
import type { Trip } from './journey.ts';

export const CONCURRENCY = 20;
export const START = `runs start --service :service --concurrency ${CONCURRENCY} --wait`;

/** A call sends the same file as the command. */
export function bytesOf({ bench }: Trip, name: string): Buffer<ArrayBuffer> {
  return readFileSync(join(bench.folder, name));
}

export function upload(trip: Trip, testSet: string, branch?: string): Promise<unknown> {
  const filename = `${testSet}.jsonl`;
  const query = { filename, ...(branch && { branch }) };
  return trip.call('POST /test-sets/:testSet/versions', { testSet, query, body: bytesOf(trip, filename) });
}

export async function runToEnd({ call }: Trip, settings: NewRun): Promise<void> {
  const { id } = await call('POST /services/:service/eval-runs', { body: { ...settings, concurrency: CONCURRENCY } });
  await ended(() => call('GET /eval-runs/:run', { run: id }));
}

/** From here on, `:run` is the latest one. */
export async function noteRun({ call, ids }: Trip): Promise<RunSummary> {
  const [run] = (await call('GET /eval-runs')).items;
  assert.equal(run?.state, 'completed');
  Object.assign(ids, { run: run.id, specHash: run.specHash });
  return run;
}
