import { randomUUID } from 'node:crypto';
import type { Transaction } from '#database';
import type { MetricGroup } from '#rules';
import { eraseReasonsOfVersions } from '../optimiser/index.ts';
import { ANSWER_TEXT_TABLES, refuseIfUnderWay } from './answer-texts.ts';
import { AT_COPIES, type Copy, keysOf } from './copies.ts';

/** Removes the texts of these cases and of their attempts. Their digests, splits and scores stay, so no verdict moves. */
export async function eraseCopies(transaction: Transaction, copies: Copy[]): Promise<void> {
  const keys = keysOf(copies);
  const [versionIds] = keys;
  // A run that is being started waits here, or is seen below. One under way would write the texts again.
  await transaction.rows('SELECT FROM test_set_versions WHERE id = ANY($1) ORDER BY id FOR UPDATE', [versionIds]);
  await refuseIfUnderWay(transaction, 'version_id = ANY($1)', [versionIds]);

  for (const table of ANSWER_TEXT_TABLES) {
    await transaction.rows(
      `DELETE FROM ${table} AS texts USING runs, unnest($1::uuid[], $2::int[]) AS copy (version_id, position)
       WHERE runs.version_id = copy.version_id AND texts.run_id = runs.id AND texts.position = copy.position`,
      keys,
    );
  }
  await eraseReasonsOfVersions(transaction, versionIds);
  await transaction.rows(`DELETE FROM case_texts WHERE ${AT_COPIES}`, keys);
  // An id gets the same new one in every version, since results are carried between versions by id.
  await transaction.rows(
    `UPDATE cases SET erased = true, id = 'erased-' || left(encode(sha256(convert_to($3 || id, 'UTF8')), 'hex'), 12)
     WHERE ${AT_COPIES}`,
    [...keys, randomUUID()],
  );
  await transaction.rows(
    `DELETE FROM cases WHERE ${AT_COPIES} AND NOT EXISTS (SELECT FROM test_set_versions WHERE id = version_id)`,
    keys,
  );
  for (const testSet of new Set(copies.flatMap((copy) => copy.testSet ?? []))) await dropOwnTags(transaction, testSet);
}

/** A tag that only erased cases have is one of their texts, unless a gate picks its cases by it. */
async function dropOwnTags(transaction: Transaction, testSet: string): Promise<void> {
  const inTestSet = 'version_id IN (SELECT id FROM test_set_versions WHERE test_set = $1)';
  const { own } = await transaction.one<{ own: string[] }>(
    `SELECT ARRAY(
       SELECT tag FROM cases, unnest(tags) AS tag WHERE ${inTestSet} GROUP BY tag HAVING bool_and(erased)
       EXCEPT SELECT rule->>'tag' FROM gates, json_array_elements(gate->'rules') AS rule WHERE rule->>'testSet' = $1
     ) AS own`,
    [testSet],
  );
  if (own.length === 0) return;
  const runs = await transaction.rows<{ id: string; groups: MetricGroup[] }>(
    `WITH untagged AS (
       UPDATE cases SET tags = ARRAY(SELECT tag FROM unnest(tags) AS tag WHERE tag <> ALL($2))
       WHERE erased AND ${inTestSet} AND tags && $2 RETURNING version_id
     ) SELECT id, metric_groups AS groups FROM runs
       WHERE version_id IN (SELECT version_id FROM untagged) AND metric_groups IS NOT NULL ORDER BY seq DESC`,
    [testSet, own],
  );
  for (const { id, groups } of runs) {
    const kept = groups.filter(({ by, value }) => by !== 'tag' || !own.includes(value));
    await transaction.rows('UPDATE runs SET metric_groups = $2 WHERE id = $1', [id, JSON.stringify(kept)]);
  }
}
