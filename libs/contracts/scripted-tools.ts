import { z } from 'zod';
import { areDistinct, JsonObject } from './names.ts';

const ScriptedResult = z
  .strictObject({
    arguments: JsonObject.optional().describe(
      'What a call must hold to get this. Every call does where it is left out.',
    ),
    result: z.unknown().optional(),
    error: z.string().min(1).optional(),
  })
  .refine(({ result, error }) => (result === undefined) !== (error === undefined), 'models.result-or-error');

/** A tool that a model may call. Nothing is run: the first result that fits the call is given back. */
export const ScriptedTool = z.strictObject({
  name: z.string().regex(/^[\w-]{1,64}$/, 'models.tool-name'),
  description: z.string().optional(),
  parameters: JsonObject.refine(({ type }) => type === 'object', 'models.tool-parameters')
    .default({ type: 'object', properties: {} })
    .describe('The JSON Schema of its arguments.'),
  results: z.array(ScriptedResult).min(1).max(1000),
});
export type ScriptedTool = z.infer<typeof ScriptedTool>;

export const ScriptedTools = z
  .array(ScriptedTool)
  .max(128)
  .refine((tools) => areDistinct(tools.map(({ name }) => name)), 'input.repeated');
