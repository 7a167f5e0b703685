import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import * as platform from '#platform';
import { ended } from '../measure.ts';
import { checkResult, SERVICE } from '../workload.ts';
import { ERASURE, LABELS, MATRIX, OPTIMISATION, RUN, type Trip } from './journey.ts';

export async function byService(trip: Trip): Promise<{ run: string; optimisation: string; matrix: string }> {
  const { host, caller, cases, step } = trip;
  const [runs, optimisations, matrices] = [
    host.get(platform.Runs),
    host.get(platform.Optimisations),
    host.get(platform.Matrices),
  ];

  const upload = { filename: 'cases.jsonl', bytes: Buffer.from(trip.file) };
  await step('Import', () => host.get(platform.TestSets).upload(caller, 'cases', upload));
  await trip.gate();
  const run = await step('Run', async () => runs.wait(caller, (await runs.start(caller, SERVICE, RUN)).id));
  checkResult(run, cases);
  const { id, specHash } = run;
  await step('Attempts', () => runs.attempts(caller, id));
  await step('Trace', () => runs.trace(caller, id, { case: 'case-9' }));
  await step('Comparison', () => host.get(platform.Comparisons).compare(caller, id, { baseline: id }));
  await step('Gate', () => host.get(platform.Gates).decide(caller, SERVICE));
  await step('Publish', () => host.get(platform.Publishing).publish(caller, SERVICE, { specHash }));
  await step('Evidence', async () => text((await host.get(platform.EvidenceFiles).export(caller, SERVICE, 1)).body));
  await step('Review', () => host.get(platform.BlindReview).step(caller, id));
  await step('Labels', () =>
    host.get(platform.LabelImports).upload(caller, id, { ...LABELS, bytes: Buffer.from(trip.labels) }),
  );
  await step('Export', async () => text((await host.get(platform.Exports).run(caller, id, { format: 'csv' })).body));
  const optimisation = await step('Optimiser', async () => {
    const started = await optimisations.start(caller, SERVICE, OPTIMISATION);
    return ended(() => optimisations.get(caller, started.id));
  });
  const matrix = await step('Matrix', async () => {
    const { confirmation } = await matrices.estimate(caller, SERVICE, MATRIX);
    const started = await matrices.start(caller, SERVICE, { ...MATRIX, confirmation });
    return ended(() => matrices.get(caller, started.id));
  });
  await step('Erasure', () => host.get(platform.Erasure).eraseCase(caller, 'cases', ERASURE));
  const { intact } = await step('Audit', () => host.get(platform.AuditLog).verify(caller));
  assert.deepEqual([optimisation.state, matrix.state, intact], ['completed', 'completed', true]);
  return { run: id, optimisation: optimisation.id, matrix: matrix.id };
}
