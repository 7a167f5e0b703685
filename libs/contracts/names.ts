import { z } from 'zod';

/** What a service, test set, tenant or environment is called. Safe in a path. */
export const Name = z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u, 'input.name');

/** A short text on one line, such as a case's id or a tag. */
export const Label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'input.control-character');

export const Branch = Label.describe(
  "A pull request's branch. Its cases and runs are kept apart from the main line's.",
);

/** Separates tags, and other words that are typed one after another. */
export const BETWEEN_WORDS = /[\n,;]/;

export const SpecHash = z.string().regex(/^[0-9a-f]{64}$/);

export const JsonObject = z.record(z.string(), z.unknown());
export type JsonObject = z.infer<typeof JsonObject>;

export function areDistinct(names: string[]): boolean {
  return new Set(names).size === names.length;
}
