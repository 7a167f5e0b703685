// SQL by which other features read what a watch has found.

/** Each result of each round. `result` is a `TestResult`. */
export const SCHEDULED_RESULTS = `(SELECT service, began_at, result
  FROM watch_rounds, json_array_elements(results) AS result) AS scheduled`;
