import { EtterprovError } from '#contracts';
import type { Transaction } from '#database';
import type { MetricGroup } from '#rules';
import { comesFrom } from './fragments.ts';
import { UNFINISHED } from './queries.ts';

const TEXT_TABLES = ['answers', 'attempt_texts', 'verdicts'];

/** A condition on a row of `runs`, which any meets where the parameter is null. */
function onBranch(branch: string): string {
  return `(${branch}::text IS NULL OR branch = ${branch})`;
}

/** Among the runs of these versions, and those that come from these first runs. One under way would write texts again. */
export async function refuseIfUnderWay(
  transaction: Transaction,
  versionIds: string[],
  originIds: string[],
  branch?: string | null,
): Promise<void> {
  const [found] = await transaction.rows<{ run: string }>(
    `SELECT id AS run FROM runs WHERE (version_id = ANY($1) OR ${comesFrom('ANY($2)')}) AND ${UNFINISHED}
       AND ${onBranch('$3')} LIMIT 1`,
    [versionIds, originIds, branch],
  );
  if (found) throw new EtterprovError('run-under-way', found, [], found);
}

/** A first run and those derived or carried from it. With a `branch`, only that one's, which no other run carries from. */
export interface RelatedRuns {
  originId: string;
  branch?: string | null;
}

const RELATED = `${comesFrom('$1')} AND ${onBranch('$2')}`;

/** Gives their ids, oldest first. It locks the newest first, as starting a derived run does. */
export async function lockRelatedRuns(transaction: Transaction, { originId, branch }: RelatedRuns): Promise<string[]> {
  const statement = `SELECT id FROM runs WHERE ${RELATED} ORDER BY seq DESC FOR UPDATE`;
  return (await transaction.column<string>(statement, [originId, branch])).toReversed();
}

/** Gives the runs that still had their texts. */
export async function eraseAllTexts(
  transaction: Transaction,
  { originId, branch }: RelatedRuns,
): Promise<{ run: string; service: string; testSet: string }[]> {
  const erased = await transaction.rows<{ run: string; service: string; testSet: string }>(
    `UPDATE runs SET texts_erased_at = now() WHERE ${RELATED} AND texts_erased_at IS NULL
     RETURNING id AS run, service, test_set AS "testSet"`,
    [originId, branch],
  );
  for (const table of TEXT_TABLES)
    await transaction.rows(`DELETE FROM ${table} WHERE run_id = ANY($1)`, [erased.map(({ run }) => run)]);
  return erased;
}

/** Of the attempts at some positions, in a run and those derived from it. */
export async function eraseTextsAt(transaction: Transaction, originId: string, positions: number[]): Promise<void> {
  const among = 'run_id = ANY(ARRAY(SELECT id FROM runs WHERE origin_id = $1)) AND position = ANY($2)';
  for (const table of TEXT_TABLES) await transaction.rows(`DELETE FROM ${table} WHERE ${among}`, [originId, positions]);
  await transaction.rows(
    'INSERT INTO erased_answers (origin_id, position) SELECT $1, unnest($2::int[]) ON CONFLICT DO NOTHING',
    [originId, positions],
  );
}

/** Of every attempt at these cases, each given as a version and a position. */
export async function eraseTextsOfCases(transaction: Transaction, places: [string[], number[]]): Promise<void> {
  for (const table of TEXT_TABLES)
    await transaction.rows(
      `DELETE FROM ${table} AS texts USING runs, unnest($1::uuid[], $2::int[]) AS copy (version_id, position)
       WHERE runs.version_id = copy.version_id AND texts.run_id = runs.id AND texts.position = copy.position`,
      places,
    );
}

export async function eraseTagMetrics(transaction: Transaction, testSet: string, tags: string[]): Promise<void> {
  const runs = await transaction.rows<{ id: string; groups: MetricGroup[] }>(
    'SELECT id, metric_groups AS groups FROM runs WHERE test_set = $1 AND metric_groups IS NOT NULL ORDER BY seq DESC',
    [testSet],
  );
  for (const { id, groups } of runs) {
    const kept = groups.filter(({ by, value }) => by !== 'tag' || !tags.includes(value));
    if (kept.length < groups.length)
      await transaction.rows('UPDATE runs SET metric_groups = $2 WHERE id = $1', [id, JSON.stringify(kept)]);
  }
}
