import type { Transaction } from '#database';
import { type Answered, type AnsweredRun, servedLately } from '#rules';

const RUNS_LOOKED_AT = 100;

/** What the provider has lately answered with for each of a service's models, whichever spec asked. */
export async function modelsServed(
  transaction: Transaction,
  service: string,
  environment: string,
  { mainOnly = false } = {},
): Promise<Answered[]> {
  // A derived or carrying run lists the earlier runs' models before its own.
  const runs = await transaction.rows<AnsweredRun & { inherited: number }>(
    `SELECT run.progress #> '{judging,answeredBy}' AS "answeredBy",
       coalesce(json_array_length(parent.progress #> '{judging,answeredBy}'), (run.plan #>> '{carried,models}')::int, 0)
         AS inherited,
       run.state = 'completed' AND run.positions IS NULL AND run.derived_from IS NULL AND run.carried_origin IS NULL AS "isWhole"
     FROM (SELECT * FROM runs WHERE service = $1 AND environment = $2 AND (branch IS NULL OR NOT $3)
       ORDER BY seq DESC LIMIT ${RUNS_LOOKED_AT}) AS run
     LEFT JOIN runs AS parent ON parent.id = run.derived_from ORDER BY run.seq`,
    [service, environment, mainOnly],
  );
  return servedLately(
    runs.map(({ answeredBy, inherited, isWhole }) => ({ answeredBy: answeredBy.slice(inherited), isWhole })),
  );
}
