import { z } from 'zod';

const Demand = z
  .string()
  .trim()
  .min(1)
  .max(1000)
  .regex(/^(?:[\t\n\r]|[^\p{Cc}\p{Cs}])*$/u, 'input.control-character');

export const RubricFields = z.object({
  criteria: z.array(Demand).min(1).max(20).optional().describe('Statements that must all be true of an answer.'),
  levels: z.array(Demand).min(2).max(10).optional().describe('In place of criteria: a scale, from worst to best.'),
  min: z.int().min(2).optional().describe('With levels: the lowest that passes, counted from 1.'),
});

/** Either criteria, or levels with the lowest that passes. */
export const Rubric = z.strictObject(RubricFields.shape).superRefine(({ criteria, levels, min }, context) => {
  const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
  if (!criteria === !levels || (criteria && min)) refuse('input.criteria-or-levels');
  else if (levels && (!min || min > levels.length)) refuse('input.lowest-level', 'min');
});
export type Rubric = z.infer<typeof Rubric>;

/** One version of a rubric. */
export const RubricVersion = z.object({ rubric: z.string(), version: z.int() });
export type RubricVersion = z.infer<typeof RubricVersion>;

export const NamedRubric = RubricVersion.extend(RubricFields.shape);
export type NamedRubric = z.infer<typeof NamedRubric>;
