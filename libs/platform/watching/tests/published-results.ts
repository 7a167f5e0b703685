import { mean } from 'simple-statistics';
import type { Transaction } from '#database';
import { type Draw, drawsOf, listsBy } from '#rules';
import { attemptResults, findRuns, READABLE, type RunRow, RUNS } from '../../runs/index.ts';
import { publishedVersion } from '../../services/index.ts';
import { caseGroups, counterparts } from '../../test-sets/index.ts';
import type { RoundPlan } from './schedule.ts';

/**
 * The runs that a version was published on. After them comes its first run on each version of the test set, for the
 * cases that have been added or corrected since. No later run ever replaces these, so a slow fall cannot lower the bar.
 */
export async function baselinesOf(
  transaction: Transaction,
  round: { id: string; service: string },
  { version, specHash, environment }: RoundPlan,
  testSet: string,
): Promise<RunRow[][]> {
  const { decision } = (await publishedVersion(transaction, round.service, { version })) ?? {};
  const decidedOn = (decision?.rules ?? []).flatMap(({ rule, runs }) => (rule.testSet === testSet ? runs : []));
  const firsts = await transaction.column<string>(
    `SELECT DISTINCT ON (version_id) id FROM ${RUNS}
     WHERE (service, spec_hash, test_set, environment) = ($1, $2, $3, $4) AND ${READABLE} AND series_id IS DISTINCT FROM $5
     ORDER BY version_id, seq`,
    [round.service, specHash, testSet, environment, round.id],
  );
  const runs = (await findRuns(transaction, [...decidedOn, ...firsts])).sort((a, b) => Number(a.seq) - Number(b.seq));
  const published = runs.filter(({ id, state }) => decidedOn.includes(id) && state === 'completed');
  const others = runs.filter(({ id }) => !decidedOn.includes(id));
  return [published, ...others.map((run) => [run])].filter(({ length }) => length > 0);
}

/** Pairs the cases that have a result in a baseline and in each of today's runs, which are of one test set version. */
export async function drawsAgainst(transaction: Transaction, baselines: RunRow[][], today: RunRow[]): Promise<Draw[]> {
  const versionId = today[0]?.versionId;
  if (!versionId) return [];
  const published = new Map<number, number>();
  for (const runs of baselines)
    for (const [position, share] of await passesIn(transaction, runs, versionId))
      if (!published.has(position)) published.set(position, share);
  const results: Map<number, number>[] = [];
  for (const run of today) results.push(await passesIn(transaction, [run], versionId));

  const paired = [...published.keys()].filter((position) => results.every((each) => each.has(position)));
  return drawsOf(paired, await caseGroups(transaction, versionId), (position) => position).map((positions) => {
    const meanIn = (shares: Map<number, number>): number => mean(positions.map((each) => shares.get(each) ?? 0));
    return { published: meanIn(published), today: results.map(meanIn) };
  });
}

/** Each unchanged case's share of passes, by its position in the given version. */
async function passesIn(transaction: Transaction, runs: RunRow[], versionId: string): Promise<Map<number, number>> {
  const scored: { position: number; pass: number }[] = [];
  for (const run of runs) {
    const counterpartOf = await counterparts(transaction, run.versionId, versionId);
    for (const { position, metrics } of await attemptResults(transaction, run)) {
      const current = counterpartOf(position);
      if (current?.sameDigest && typeof metrics.pass === 'number')
        scored.push({ position: current.position, pass: metrics.pass });
    }
  }
  const byCase = listsBy(scored, ({ position }) => position);
  return new Map([...byCase].map(([position, own]) => [position, mean(own.map(({ pass }) => pass))]));
}
