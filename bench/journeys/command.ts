import assert from 'node:assert/strict';
import { Matrices, Optimisations, Runs } from '#platform';
import { command } from '../programs.ts';
import { checkResult, SERVICE } from '../workload.ts';
import { ERASURE, type Journey, LABELS, MATRIX } from './journey.ts';

export const byCommand: Journey = async ({ bench, host, caller, api, cases, file, labels, step, gate }) => {
  const time = (feature: string, line: string, exitCodes?: number[]): Promise<unknown> =>
    step(feature, () => command(bench, [...line.split(' '), '--url', api.origin, '--tenant', api.tenant], exitCodes));
  const service = `--service ${SERVICE}`;
  const work = `${service} --test-set cases --concurrency 20 --wait`;
  bench.write('cases.jsonl', file);
  bench.write(LABELS.filename, labels);

  await time('Import', 'test-sets push cases.jsonl');
  await gate();
  await time('Run', `runs start ${work}`, [1]);
  const [run] = (await host.get(Runs).list(caller)).items;
  assert.ok(run);
  checkResult(run, cases);
  await time('Attempts', `runs get ${run.id}`);
  await time('Comparison', `runs compare ${run.id} ${run.id}`);
  await time('Gate', `gate check ${service}`);
  await time('Publish', `publish ${service} --spec-hash ${run.specHash}`);
  await time('Evidence', `evidence get ${service} --out evidence.json`);
  await time(
    'Labels',
    `labels import ${run.id} ${LABELS.filename} --made-by ${LABELS.madeBy} --source ${LABELS.source}`,
  );
  await time('Export', `runs export ${run.id} --out run.csv`);
  // Without a proposal that is shown to be better, it exits with 3.
  await time('Optimiser', `optimise start ${work} --rounds 1 --candidates 2`, [0, 3]);
  assert.equal((await host.get(Optimisations).list(caller)).items[0]?.state, 'completed');
  const { confirmation } = await host.get(Matrices).estimate(caller, SERVICE, MATRIX);
  await time('Matrix', `matrix start ${service} --model ${MATRIX.models.join(' ')} --confirm ${confirmation} --wait`);
  await time('Erasure', `retention erase-case cases ${ERASURE.case} --reason ${ERASURE.reason}`);
  await time('Audit', 'audit verify');
};
