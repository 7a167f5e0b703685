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
  const read = check(Rubric, await readFields(path));
  if (!read.ok) throw new Failure({ code: 'cli.remote.bad-file', params: { path } }, read.reasons);
  return { rubric: testSetNameOf(path), body: read.value };
}
