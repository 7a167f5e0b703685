import assert from 'node:assert/strict';
import type { AuditVerification, MatrixEstimate, MatrixView, OptimisationView, RunView } from '#contracts';
import { ended } from '../measure.ts';
import { checkResult, SERVICE } from '../workload.ts';
import { ERASURE, type Journey, LABELS, MATRIX, OPTIMISATION, RUN } from './journey.ts';

export const byHttp: Journey = async ({ api, cases, file, labels, step, gate }) => {
  const service = `/services/${SERVICE}`;
  const download = async (path: string): Promise<string> => (await api.fetch(path)).text();
  const finish = async <Job extends { endedAt: unknown }>(jobs: string, body: object): Promise<Job> => {
    const { id } = await api.send<{ id: string }>(`${service}/${jobs}`, body);
    return ended(() => api.get<Job>(`/${jobs}/${id}`));
  };

  await step('Import', () => api.send('/test-sets/cases/versions?filename=cases.jsonl', file));
  await gate();
  const made = await step('Run', () => finish<RunView>('eval-runs', RUN));
  checkResult(made, cases);
  const run = `/eval-runs/${made.id}`;
  await step('Attempts', () => api.get(`${run}/attempts`));
  await step('Trace', () => api.get(`${run}/trace?case=case-9`));
  await step('Comparison', () => api.get(`${run}/comparison?baseline=${made.id}`));
  await step('Gate', () => api.get(`${service}/gate/decision`));
  await step('Publish', () => api.send(`${service}/versions`, { specHash: made.specHash }));
  await step('Evidence', () => download(`${service}/versions/1/evidence`));
  await step('Review', () => api.send(`${run}/review/steps`, {}));
  await step('Labels', () => api.send(`${run}/labels?${new URLSearchParams(LABELS).toString()}`, labels));
  await step('Export', () => download(`${run}/export?format=csv`));
  const optimisation = await step('Optimiser', () => finish<OptimisationView>('optimisations', OPTIMISATION));
  const matrix = await step('Matrix', async () => {
    const { confirmation } = await api.send<MatrixEstimate>(`${service}/matrix-estimates`, MATRIX);
    return finish<MatrixView>('matrices', { ...MATRIX, confirmation });
  });
  await step('Erasure', () => api.send('/test-sets/cases/erasures', ERASURE));
  const { intact } = await step('Audit', () => api.get<AuditVerification>('/audit-log/verification'));
  assert.deepEqual([optimisation.state, matrix.state, intact], ['completed', 'completed', true]);
};
