import { z } from 'zod';

const limit = (fallback: number): z.ZodDefault<z.ZodInt> => z.int().positive().default(fallback);

export const Limits = z.strictObject({
  fileBytes: limit(100_000_000),
  cases: limit(200_000),
  caseBytes: limit(1_000_000),
  answerBytes: limit(1_000_000),
  otlpBytes: limit(20_000_000),
  checkSeconds: limit(10),
  nesting: limit(64),
  repetitions: limit(20),
  concurrency: limit(256),
  attempts: limit(1_000_000),
  waitingAnswers: limit(20_000),
  documentPages: limit(2000),
  documentCharacters: limit(5_000_000),
});
export type Limits = z.infer<typeof Limits>;

export const DEFAULT_LIMITS: Limits = Limits.parse({});

/** How deep lists and objects go in a JSON value. It goes level by level, so no depth can overflow the stack. */
export function nestingOf(value: unknown): number {
  let depth = 0;
  for (let level = [value].filter(isContainer); level.length > 0; depth++) {
    level = level.flatMap((container): unknown[] => Object.values(container)).filter(isContainer);
  }
  return depth;
}

function isContainer(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}
