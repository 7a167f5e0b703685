import { z } from 'zod';
import type { CriterionResult, Expected, Finding, JsonObject, Verdict } from '#contracts';
import type { Language } from '#i18n';
import type { Passage } from './passages.ts';
import { cut, excerpt, excerptOfAll, isBlank } from './text.ts';

export const MAX_KEPT_TEXT = 600;

export const Criterion = z.object({
  text: z.string(),
  kind: z.string().optional().describe('Such as reference or refusal. Absent where the case itself states it.'),
});
export type Criterion = z.infer<typeof Criterion>;

export const Grounds = z.object({ explanation: z.string().nullish(), quote: z.string().nullish() });

/** What a check makes its finding from: the verdicts on its own criteria, and its own section of the reply. */
export interface Judged {
  criteria: Criterion[];
  results: CriterionResult[];
  section: unknown;
  expected: Expected;
  output: string;
  passages?: Passage[];
  language: Language;
}

/** Uses only what both OpenAI's strict mode and Anthropic accept. */
export function objectSchema(properties: JsonObject): JsonObject {
  return { type: 'object', additionalProperties: false, required: Object.keys(properties), properties };
}

/** Schema properties for a verdict or grade. It comes after the explanation, so that the judge reasons first. */
export function groundedChoice(key: string, options: readonly string[]): JsonObject {
  return { explanation: { type: 'string' }, quote: { type: 'string' }, [key]: { type: 'string', enum: options } };
}

export function resultOf(
  criterion: string,
  { verdict, explanation, quote }: z.infer<typeof Grounds> & { verdict: Verdict },
  output: string,
): CriterionResult {
  const isQuoted = quote && !isBlank(quote) && output.includes(quote);
  const kept = { criterion, verdict, explanation: excerpt(explanation ?? '', MAX_KEPT_TEXT) };
  return isQuoted ? { ...kept, quote: cut(quote, MAX_KEPT_TEXT) } : kept;
}

export function unsure(criteria: string[]): Finding {
  return { status: 'missing', reason: { code: 'scores.reasons.unsure', params: { criteria: excerptOfAll(criteria) } } };
}
