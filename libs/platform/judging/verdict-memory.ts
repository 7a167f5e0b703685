import type { JudgeTry } from '#contracts';

/** A reply that settled every score that it was asked for. */
type Verdict = Pick<JudgeTry, 'model' | 'servedModel' | 'reasoning'> & { reply: string };

export type KeptVerdict = Verdict & { reusedFrom: string };

/** What came of asking a judge. There is no `servedModel` where no model answered. */
export interface Asked {
  servedModel?: string;
  verdict?: Verdict;
}

/** A scorer that is given one of these asks no question twice. Without one, it neither reads nor keeps a verdict. */
export interface VerdictMemory {
  /** Gives the verdict that stands on the question with this SHA-256, or else nothing, after it has called `ask`. */
  recall(model: string, digest: string, ask: () => Promise<Asked>): Promise<KeptVerdict | undefined>;
}
