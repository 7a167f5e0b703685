// SQL by which other features read runs, where they must join them with rows of their own.

/** `mode` is null for a run that is not derived. For `line_id`, see `lineOf`. */
export const RUNS = `(SELECT id, seq, service, spec_hash, test_set, version_id, positions, environment, state, origin_id,
  carried_origin, coalesce(carried_origin, origin_id) AS line_id,
  branch, derived_from, series_id, created_at, started_at, ended_at, texts_erased_at, plan, progress,
  plan #>> '{derivation,mode}' AS mode, progress #> '{judging,identities}' AS judge_identities FROM runs) AS runs`;

export const ATTEMPTS = `(SELECT run_id, position, repetition, outcome, invoked_in, scored_in, judges, metrics, result
  FROM attempts) AS attempts`;

/** Every text that a service, a judge or an evaluator gave. */
export const RUN_TEXTS = [
  '(SELECT run_id, position, repetition, body FROM answers) AS texts',
  '(SELECT run_id, position, repetition, body FROM attempt_texts) AS texts',
];

/** A condition on a row with `service` and `test_set`: the test set belongs to the service. */
export const LINKED = '(service, test_set) IN (SELECT service, test_set FROM service_test_sets)';

/** Joins each of `runs` and `attempts` that holds a row's answer. The row has an attempt's columns, and `origin_id`. */
export function joinAttempts(row: string): string {
  return `JOIN ${RUNS} ON runs.origin_id = ${row}.origin_id
    JOIN ${ATTEMPTS} ON (attempts.run_id, attempts.position, attempts.repetition, attempts.invoked_in)
      = (runs.id, ${row}.position, ${row}.repetition, ${row}.invoked_in)`;
}

/** The `SavedAnswer` of a row with `invoked_in`, `position` and `repetition`. Null once it is erased. */
export function savedAnswer(row: string): string {
  return `(SELECT body FROM answers
    WHERE (run_id, position, repetition) = (${row}.invoked_in, ${row}.position, ${row}.repetition))`;
}

/** As `savedAnswer`, for the `AttemptTexts` of a row with `scored_in`. */
export function savedTexts(row: string): string {
  return `(SELECT body FROM attempt_texts
    WHERE (run_id, position, repetition) = (${row}.scored_in, ${row}.position, ${row}.repetition))`;
}

/** A condition: the texts of the attempts at a position were erased, in the runs that come from this first one. */
export function answerErased(origin: string, position = 'attempts.position'): string {
  return `EXISTS (SELECT FROM erased_answers AS gone WHERE gone.origin_id = ${origin} AND gone.position = ${position})`;
}

/** A condition on a row of `runs`: it is this first run, or is derived or carried from it. */
export function comesFrom(origin: string): string {
  return `(origin_id = ${origin} OR carried_origin = ${origin})`;
}

/** For a row with `invoked_in`, `position` and `repetition`: the run that got its answer, if that was carried over. */
export function answeredIn(row: string): string {
  return `(SELECT answered_in FROM carried_answers
    WHERE (run_id, position, repetition) = (${row}.invoked_in, ${row}.position, ${row}.repetition))`;
}
