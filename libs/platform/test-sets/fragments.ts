// SQL by which other features read test sets, where they must join them with rows of their own. See also `caseAt`.

export const TEST_SETS = '(SELECT name, title, description, defaults FROM test_sets) AS test_sets';

export const VERSIONS = `(SELECT id, test_set, version, branch, cases, holdout_cases, created_at FROM test_set_versions) AS versions`;

export const CASE_TEXTS = '(SELECT number, body FROM case_texts) AS texts';

/** A condition on a row with `test_set`: that test set is not archived. */
export const TEST_SET_IN_USE = 'test_set IN (SELECT name FROM test_sets WHERE archived IS NULL)';

/** The texts of a row with a case's `number`. Null once they are erased. */
export function caseText(row = 'cases'): string {
  return `(SELECT body FROM case_texts WHERE case_texts.number = ${row}.number)`;
}

/** A value that changes whenever one of a test set's cases is erased, locked or opened. */
export function visibilityStamp(testSet: string): string {
  return `json_build_array((SELECT count(*) FROM cases WHERE erased AND test_set = ${testSet}),
    (SELECT sum(hashtextextended(question, number))::text FROM locked_questions WHERE test_set = ${testSet}))`;
}

export const LOCKED_QUESTIONS = '(SELECT test_set, question FROM locked_questions) AS locked';
