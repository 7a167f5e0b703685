import { z } from 'zod';

/** Getting the service's answers, and getting verdicts on them. */
export const Stage = z.enum(['answers', 'judges']);
export type Stage = z.infer<typeof Stage>;

/** Why attempts get no result. It quotes nothing, so it can be shown to people who may not see the cases. */
export const TroubleCause = z.enum([
  'silent',
  'unavailable',
  'timed-out',
  'rejected',
  'prompt-cut',
  'cut-off',
  'invalid',
  'other-revision',
  'declined',
  'kin',
  'unsure',
  'no-passages',
  'other',
]);
export type TroubleCause = z.infer<typeof TroubleCause>;

/** Another try would change nothing: the judge has answered, or the saved answer gives it nothing to go by. */
export const SETTLED_CAUSES: readonly TroubleCause[] = ['unsure', 'no-passages'];

export const Trouble = z.object({ stage: Stage, cause: TroubleCause, attempts: z.int() });
export type Trouble = z.infer<typeof Trouble>;

export const TroubleView = Trouble.extend({ message: z.string() });
export type TroubleView = z.infer<typeof TroubleView>;

/** For work that is made of several runs, such as a matrix. */
export const TroubleUnderWay = z
  .array(TroubleView)
  .describe('What keeps its running runs from getting results just now.');

/** The attempts that another try could give a result. */
export function worthRetrying(
  { errored, unscored }: { errored: number; unscored: number },
  trouble: Trouble[],
): number {
  const settled = trouble.filter(({ cause }) => SETTLED_CAUSES.includes(cause));
  return settled.reduce((left, { attempts }) => left - attempts, errored + unscored);
}
