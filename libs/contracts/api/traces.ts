import { z } from 'zod';
import { ToolEvent } from '../answers.ts';
import { UsageSummary } from '../models.ts';
import { Label } from '../names.ts';
import { Reason } from './common.ts';

export const AttemptKey = z.strictObject({
  case: Label,
  repetition: z.coerce.number<string | number>().int().min(1).max(999_999).default(1),
});
export type AttemptKey = z.input<typeof AttemptKey>;

export const Phase = z.enum(['setup', 'step', 'cleanup']);
export type Phase = z.infer<typeof Phase>;

const ModelCallView = z.object({
  model: z.string(),
  servedModel: z.string().nullable().describe('Null where no model answered.'),
  ms: z.number().optional(),
  usage: UsageSummary.optional().describe('Only with view-usage.'),
});

const PhaseView = z.object({
  phase: Phase,
  step: z.int().optional().describe('Counted from 1.'),
  ms: z.number(),
  modelCalls: z.array(ModelCallView),
  tools: z.array(ToolEvent).optional().describe('Absent where the service reports none.'),
  sources: z.array(z.string()).optional(),
  reasoning: z.string().optional(),
  error: Reason.optional(),
});

export const TraceView = z
  .object({
    phases: z.array(PhaseView).describe('In order. Empty where the texts are hidden from you, or erased.'),
  })
  .meta({ id: 'Trace' });
export type TraceView = z.infer<typeof TraceView>;
