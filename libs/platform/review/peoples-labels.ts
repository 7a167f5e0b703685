import type { Transaction } from '#database';
import { type LabelledAttempt, type PeoplesRate, rateByPicked, rateBySample } from '#rules';
import { answeredIn, joinAttempts, type RunRow } from '../runs/index.ts';
import { caseAt, caseGroups, positionsOfCases } from '../test-sets/index.ts';
import { decidedAttempts } from './corrected.ts';
import { sampledRun, sampleProgress } from './sample.ts';
import { judgeDecided, passedOn, usesVersion } from './topics.ts';

/** SQL by which other features read labels. */
export const LABELS = '(SELECT origin_id, position, made_by, verdict FROM labels) AS labels';

/** Oldest first. `position` is that of the same case in the version that is asked about. */
export type Labels = (LabelledAttempt & { isBlind: boolean; isOwn: boolean })[];

/**
 * People's labels on answers to the run's cases. It takes all of the spec's own, and those of other specs that the run's
 * judge model has graded after `since`. Each label is compared with the first verdict on its answer, from one of the
 * run's judges where there is one. An answer that was carried over and labelled again counts once.
 */
export async function peoplesLabels(
  transaction: Transaction,
  run: RunRow,
  topic: string,
  { service, specHash, since }: { service: string; specHash: string; since?: Date },
): Promise<Labels> {
  const { identities } = run.progress.judging;
  const labels = await transaction.rows<Omit<Labels[number], 'position'> & { identity: string; digest: string }>(
    `SELECT identity, digest, label, "judgePassed", "isBlind", "isOwn" FROM (SELECT *,
       first_value(invoked_in) OVER (PARTITION BY answer, digest, identity, repetition, "isBlind" ORDER BY seq) AS first FROM (
       SELECT DISTINCT ON (labels.seq) labels.seq, labels.invoked_in, labels.repetition,
         coalesce(${answeredIn('labels')}, labels.invoked_in) AS answer, cases.identity, cases.digest, labels.verdict AS label,
         ${passedOn('$7')} AS "judgePassed", import_id IS NULL AS "isBlind", runs.spec_hash = $3 AS "isOwn"
       FROM labels ${joinAttempts('labels')} CROSS JOIN ${caseAt('runs.version_id')}
       WHERE runs.service = $1 AND runs.test_set = $2 AND made_by = 'people' AND topic = $7 AND ${usesVersion('$7')}
         AND (runs.spec_hash = $3 OR (runs.created_at > coalesce($4::timestamptz, '-infinity') AND EXISTS (
           SELECT FROM json_array_elements(judge_identities) AS judge
           WHERE judge->>'id' = ANY(string_to_array(judges, ' ')) AND judge->>'model' = ANY($6))))
         AND ${passedOn('$7')} IS NOT NULL AND ${judgeDecided('$7')}
       ORDER BY labels.seq, judges = ANY($5) DESC, runs.seq
     ) AS found) AS copies WHERE invoked_in = first ORDER BY seq`,
    [
      service,
      run.testSet,
      specHash,
      since,
      identities.map(({ id }) => id),
      identities.map(({ model }) => model),
      topic,
    ],
  );
  const today = await positionsOfCases(transaction, run.versionId, labels);
  return labels.flatMap(({ identity, digest, ...label }) => {
    const same = today.get(identity);
    return same?.digest === digest ? { ...label, position: same.position } : [];
  });
}

/** Gives the run's pass rate on some of its cases by the blind labels, and by the imported ones, where there are any. */
export async function peoplesRates(
  transaction: Transaction,
  run: RunRow,
  topic: string,
): Promise<(labels: Labels, positions: number[]) => PeoplesRate[]> {
  const [attempts, groups] = [
    await decidedAttempts(transaction, run, topic),
    await caseGroups(transaction, run.versionId),
  ];
  return (labels, positions) => {
    const wanted = new Set(positions);
    const among = <Item extends { position: number }>(items: Item[]): Item[] =>
      items.filter(({ position }) => wanted.has(position));
    const [blind, imported] = [labels.filter(({ isBlind }) => isBlind), labels.filter(({ isBlind }) => !isBlind)];
    return [
      rateBySample(among(attempts), among(blind), groups),
      rateByPicked(among(attempts), among(imported), groups),
    ].filter((rate) => rate !== undefined);
  };
}

/** Whether a blind review of the run has answers left to give. */
export async function isReviewable(transaction: Transaction, run: RunRow, topic: string): Promise<boolean> {
  const { drawn, labelled } = await sampleProgress(transaction, await sampledRun(transaction, run), topic);
  return !run.textsErasedAt && (drawn === 0 || labelled < drawn);
}
