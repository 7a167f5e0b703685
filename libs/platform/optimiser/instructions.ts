import type { ResolvedSpec } from '../services/index.ts';

/** Of any kind whose spec has a text named `instructions`, written or by default. */
export function instructionsOf({ hashed }: ResolvedSpec): string | undefined {
  const { instructions } = hashed.spec as { instructions?: unknown };
  return typeof instructions === 'string' ? instructions : undefined;
}
