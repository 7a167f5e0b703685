import { z } from 'zod';
import { type AttemptQuery, AttemptView, CriterionResult, type Page, Reason, ScoreView } from '#contracts';
import { redacted } from '#rules';

// A reason's message may quote the case or the answer.
const ReasonCode = Reason.pick({ code: true }).optional();
const Phase = z.object({ setup: z.boolean(), step: z.int(), cleanup: z.boolean() }).partial();

/** An attempt without inputs, answers or explanations. */
const AttemptOutcome = AttemptView.pick({
  case: true,
  repetition: true,
  split: true,
  outcome: true,
  hidden: true,
  erased: true,
  servedModels: true,
  timings: true,
  usage: true,
}).extend({
  error: Reason.pick({ code: true }).extend({ at: Phase.optional() }).optional(),
  scores: z.array(
    ScoreView.omit({ found: true }).extend({
      reason: ReasonCode,
      criteria: z
        .array(CriterionResult.pick({ criterion: true, verdict: true, grade: true, level: true, support: true }))
        // A claim repeats the answer.
        .overwrite((criteria) => criteria.filter(({ support }) => !support))
        .optional(),
    }),
  ),
});

export type ShownReason = Pick<Reason, 'code'> & Partial<Reason>;

export interface ShownScore extends Omit<ScoreView, 'reason' | 'criteria'> {
  reason?: ShownReason;
  criteria?: (Omit<CriterionResult, 'explanation'> & { explanation?: string })[];
}

export interface ShownAttempt extends Omit<AttemptView, 'error' | 'scores'> {
  error?: ShownReason;
  scores: ShownScore[];
}

export type AttemptReader = (query: AttemptQuery) => Promise<Page<ShownAttempt>>;

/** Every attempt passes through here on its way to a terminal or a report, both of which may end up in a public log. */
export function shownAttempts(
  read: (query: AttemptQuery) => Promise<Page<AttemptView>>,
  { includeContent, secrets }: { includeContent: boolean; secrets: (string | undefined)[] },
): AttemptReader {
  const schema = includeContent ? AttemptView : AttemptOutcome;
  return async (query) => {
    const { items, nextCursor } = await read(query);
    return { items: items.map((each) => ({ ...redacted(schema.parse(each), secrets), case: each.case })), nextCursor };
  };
}
