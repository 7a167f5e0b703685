import { Branch, type ChangingRoute, parseField } from '#contracts';
import { Failure } from '../failure.ts';

/** What a branch's job may send. The commands that do so name the branch, or change nothing on the main line. */
const FOR_BRANCHES: ChangingRoute[] = [
  'POST /services/:service/specs',
  'POST /test-sets/:testSet/versions',
  'POST /services/:service/evaluations',
  'POST /services/:service/gate/controls',
  'POST /eval-runs/:run/derived-runs',
  'POST /eval-runs/:run/cancel',
  'POST /evaluations/:evaluation/cancel',
];

/** The option outranks the environment. */
export function branchOf({ branch }: { branch?: string }): string | undefined {
  const named = process.env.ETTERPROV_BRANCH;
  return branch ?? (named ? parseField('ETTERPROV_BRANCH', Branch, named) : undefined);
}

/** So that a line which is copied from the release job cannot change the main line from a pull request. */
export function refuseIfOnBranch(route: ChangingRoute): void {
  if (process.env.ETTERPROV_BRANCH && !FOR_BRANCHES.includes(route))
    throw new Failure({ code: 'branches.not-on-branch' });
}
