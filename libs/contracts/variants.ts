import { z } from 'zod';

/** The kinds of variant that seeded rules make. */
export const RuleVariant = z.enum(['typos', 'no-aeoa', 'lower-case', 'name', 'gender']);
export type RuleVariant = z.infer<typeof RuleVariant>;

/** The kinds that a model writes. */
export const ModelVariant = z.enum(['nynorsk', 'everyday', 'learner']);
export type ModelVariant = z.infer<typeof ModelVariant>;

/** Staff can name kinds of their own besides these. */
export const VariantKind = z.enum([...RuleVariant.options, ...ModelVariant.options]);
export type VariantKind = z.infer<typeof VariantKind>;
