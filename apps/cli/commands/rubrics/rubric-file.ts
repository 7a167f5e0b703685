import { check, Rubric } from '#contracts';
import { Failure } from '../../failure.ts';
import { readFields } from '../../remote/files.ts';
import { testSetNameOf } from '../../test-set-name.ts';

export interface RubricFile {
  /** From the file's name, as a test set's is. */
  rubric: string;
  body: Rubric;
}

export async function readRubric(path: string): Promise<RubricFile> {
  const { criteria, ...rest } = await readFields<{ criteria?: unknown }>(path);
  // As in a case, one text stands for a list of one.
  const read = check(Rubric, { ...rest, criteria: typeof criteria === 'string' ? [criteria] : criteria });
  if (!read.ok) throw new Failure({ code: 'cli.remote.bad-file', params: { path } }, read.reasons);
  return { rubric: testSetNameOf(path), body: read.value };
}
