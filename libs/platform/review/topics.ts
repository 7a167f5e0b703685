import { EtterprovError, type RubricVersion } from '#contracts';
import type { RunRow } from '../runs/index.ts';

// A label is on a topic: one version of a rubric, or all else that a judge is asked. The SQL here takes one as an expression.

export function topicOf(rubric?: RubricVersion): string {
  return rubric ? `${rubric.rubric}@${rubric.version}` : '';
}

/** The version that the run was scored by. */
export function rubricOfRun({ plan }: RunRow, rubric: string | undefined): RubricVersion | undefined {
  const used = plan.rubrics?.find((each) => each.rubric === rubric);
  if (rubric !== undefined && !used) throw new EtterprovError('rubric-not-found', { rubric });
  return used;
}

/** A condition on a row of `runs`: its verdicts on the topic are by that very version. */
export function usesVersion(topic: string): string {
  return `(${topic} = '' OR EXISTS (SELECT FROM json_to_recordset(runs.plan->'rubrics') AS used (rubric text, version int)
    WHERE used.rubric || '@' || used.version = ${topic}))`;
}

const SCORES = `json_array_elements(attempts.result->'scores') AS score`;

function isOn(topic: string): string {
  return `coalesce(substring(score->>'evaluator' FROM '^rubric:(.*)'), '') = split_part(${topic}, '@', 1)`;
}

/** For a row of `attempts`: its judge's verdict on the topic, or null. One failed score fails it, and a pass needs them all. */
export function judgeVerdict(topic: string): string {
  return `(SELECT CASE WHEN bool_or(score->>'passed' = 'false') THEN 'fail'
      WHEN bool_and(score->>'status' = 'scored') AND bool_or(score->>'passed' = 'true') THEN 'pass' END
    FROM ${SCORES} WHERE score->>'judge' IS NOT NULL AND ${isOn(topic)})`;
}

/** A condition on `attempts` joined with their `cases`: a judge was needed for the topic, whatever came of it. */
export function judgedOn(topic: string): string {
  return `((attempts.judges <> '' OR (attempts.outcome = 'unscored' AND cases.needs_judge))
    AND CASE WHEN array_to_string(cases.metrics, ' ') NOT LIKE '%rubric:%' THEN ${topic} = '' ELSE EXISTS (
      SELECT FROM ${SCORES} WHERE ${isOn(topic)} AND (score->>'judge' IS NOT NULL OR score->>'status' = 'missing')) END)`;
}

/** For a row of `attempts`: whether it met the rubric, or without one, whether it passed. Null where that is not known. */
export function passedOn(topic: string): string {
  return `(CASE WHEN ${topic} <> '' THEN ${judgeVerdict(topic)} = 'pass'
    WHEN outcome IN ('passed', 'failed') THEN outcome = 'passed' END)`;
}

/** A condition on a row of `attempts`: `passedOn` would change with the judge's verdict on the topic. */
export function judgeDecided(topic: string): string {
  const isJudged = `(score->>'judge' IS NOT NULL AND ${isOn(topic)})`;
  return `(${topic} <> '' OR (
    SELECT bool_or(${isJudged}) AND bool_and(${isJudged} OR score->>'status' = 'not-applicable'
      OR (score->>'status' = 'scored' AND score->>'passed' IS DISTINCT FROM 'false'))
    FROM ${SCORES} WHERE score->>'deciding' = 'true'))`;
}
