import { z } from 'zod';
import { JsonObject } from './names.ts';
import { Pause } from './pauses.ts';

export const ToolEvent = z.object({
  name: z.string().min(1),
  arguments: JsonObject.optional(),
  result: z.unknown().optional(),
  error: z.string().optional().describe('Present where the call failed.'),
  ms: z.number().min(0).optional(),
});
export type ToolEvent = z.infer<typeof ToolEvent>;

export const Passage = z.object({ id: z.string(), text: z.string() });

export const Answer = z.object({
  text: z.string().optional(),
  fields: JsonObject.optional(),
  refused: z.boolean().optional().describe('The signal of a provider or capability. Absent where neither gave one.'),
  sources: z
    .array(z.union([z.string(), Passage]))
    .optional()
    .describe('The retrieved sources, best first: each an id, or a passage with its text.'),
  citations: z.array(z.string()).optional().describe('Ids of the sources that the answer cites.'),
  pause: Pause.optional(),
  tools: z
    .array(ToolEvent)
    .optional()
    .describe('In order. Absent where none are reported, and empty where none were called.'),
  reasoning: z.string().optional().describe('Kept apart from the answer, and never graded.'),
  rawText: z
    .string()
    .optional()
    .describe('All the text that came, where `text` is only a part of it. Only prohibitions read it.'),
});
export type Answer = z.infer<typeof Answer>;

/** The form that a service declares for its answers. */
export const AnswerForm = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text') }),
  z.strictObject({ type: z.literal('json'), schema: JsonObject.optional() }),
]);
export type AnswerForm = z.infer<typeof AnswerForm>;
