import type { RubricVersion, Split } from '#contracts';
import type { Transaction } from '#database';
import { classesIn, judgedChecksIn, rubricsIn, type Variant, withVariants } from '#rules';
import { latestVersions } from '../rubrics/index.ts';
import { casesIn, numbersAt } from './case-lists.ts';
import { variantsIn } from './variants.ts';

/** What gates and comparisons tell cases apart by. */
export interface CaseKind {
  split: Split;
  language: string | null;
  tags: string[];
  metrics: string[];
  /** Its texts are gone, and its id is a made one. */
  erased: boolean;
}

/** What is known of a case without reading its texts. */
export interface CaseFacts extends CaseKind {
  /** Counted from 0. */
  position: number;
  id: string;
  /** Of what the service is asked and what is expected of it. */
  digest: string;
  /** Of what the service is asked. */
  inputDigest: string;
}

const FACTS = 'id, digest, input_digest AS "inputDigest", split, language, tags, metrics, erased';

export function caseFacts(transaction: Transaction, versionId: string): Promise<CaseFacts[]> {
  return transaction.rows(`SELECT position, ${FACTS} FROM ${casesIn('$1')} ORDER BY position`, [versionId]);
}

/** In the order of their positions. */
export async function factsAt(transaction: Transaction, versionId: string, positions: number[]): Promise<CaseFacts[]> {
  const positionOf = await numbersAt(transaction, versionId, positions);
  const rows = await transaction.rows<Omit<CaseFacts, 'position'> & { number: number }>(
    `SELECT number::float8, ${FACTS} FROM cases WHERE number = ANY($1)`,
    [[...positionOf.keys()]],
  );
  const placed = rows.map((row) => Object.assign(row, { position: positionOf.get(row.number) ?? 0 }));
  return placed.sort((a, b) => a.position - b.position);
}

/** By position. Most cases are alike, so they are read in groups, and share an object. */
export async function caseKinds(
  transaction: Transaction,
  versionId: string,
): Promise<(CaseKind & { variant?: Variant })[]> {
  const groups = await transaction.value<[CaseKind, number[]][]>(
    `SELECT coalesce(json_agg(json_build_array(
       json_build_object('split', split, 'language', language, 'tags', tags, 'metrics', metrics, 'erased', erased),
       positions)), '[]')
     FROM (SELECT split, language, tags, metrics, erased, array_agg(position) AS positions
           FROM ${casesIn('$1')} GROUP BY 1, 2, 3, 4, 5) AS kinds`,
    [versionId],
  );
  const kinds = Array<CaseKind>(groups.reduce((sum, [, positions]) => sum + positions.length, 0));
  for (const [kind, positions] of groups) for (const position of positions) kinds[position] = kind;
  return withVariants(kinds, await variantsIn(transaction, versionId));
}

export interface ScoringNeeds {
  judge: boolean;
  evaluators: string[];
  /** Of all the version's cases, so that a run of some has the same judge identity and classes as a whole one. */
  ofVersion: { judgedChecks: string[]; rubrics?: RubricVersion[]; classes?: string[] };
}

/** What it takes to score the cases at these positions, or all of them. */
export async function scoringNeeds(
  transaction: Transaction,
  versionId: string,
  positions: number[] | null,
): Promise<ScoringNeeds> {
  const chosen = positions && [...(await numbersAt(transaction, versionId, positions)).keys()];
  const all = await transaction.rows<{ metrics: string[]; needs_judge: boolean; chosen: boolean }>(
    `SELECT DISTINCT metrics, needs_judge, ($2::bigint[] IS NULL OR number IN (SELECT unnest($2))) AS chosen FROM cases
     WHERE number = ANY(ARRAY(SELECT unnest(numbers) FROM case_lists WHERE version_id = $1))`,
    [versionId, chosen],
  );
  const kinds = all.filter((kind) => kind.chosen);
  const metrics = all.flatMap((kind) => kind.metrics);
  const [rubrics, classes] = [await latestVersions(transaction, rubricsIn(metrics)), classesIn(metrics)];
  return {
    judge: kinds.some((kind) => kind.needs_judge),
    evaluators: [...new Set(kinds.flatMap((kind) => kind.metrics))],
    ofVersion: {
      judgedChecks: judgedChecksIn(metrics),
      ...(rubrics.length > 0 && { rubrics }),
      ...(classes.length > 0 && { classes }),
    },
  };
}

/** The test sets whose latest version has a case with this metric. */
export function testSetsWith(transaction: Transaction, metric: string): Promise<string[]> {
  return transaction.column(
    `SELECT name FROM test_sets, LATERAL (SELECT id FROM test_set_versions WHERE test_set = name AND branch IS NULL ORDER BY version DESC LIMIT 1) AS latest
     WHERE EXISTS (SELECT FROM ${casesIn('latest.id')} WHERE $1 = ANY(metrics)) ORDER BY name`,
    [metric],
  );
}
