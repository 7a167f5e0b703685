import { z } from 'zod';
import { Metric } from '../metrics.ts';
import { Label } from '../names.ts';
import { NumberCursor, PageQuery } from './common.ts';
import { CaseComparison } from './comparisons.ts';

export const USUAL_PARITY_MARGIN = 0.1;

export const ParityQuery = PageQuery.extend({
  margin: z.coerce
    .number<string | number>()
    .min(0.01)
    .max(0.99)
    .default(USUAL_PARITY_MARGIN)
    .describe('As in a parity rule.'),
  limit: z.coerce
    .number<string | number>()
    .int()
    .min(0)
    .max(1000)
    .default(50)
    .describe('With 0, no pair is listed, and no text is read.'),
  variant: Label.optional().describe('Lists only the pairs of this kind.'),
  cursor: NumberCursor.optional(),
});
export type ParityQuery = z.input<typeof ParityQuery>;

export const KindResult = z.object({
  variant: z.string(),
  originals: z.number().nullable().describe('The pass rate of the originals, over the pairs with both results.'),
  variants: z.number().nullable(),
  difference: Metric.describe('Variants minus originals. A group counts once, and missing counts results.'),
  standing: z.enum(['within', 'outside', 'unsettled']).describe('Where the interval lies, with regard to the margin.'),
  differing: z.int().describe('The pairs whose results differ.'),
  withoutOriginal: z.int().describe('Variants whose original is gone. They count as missing.'),
  groupsNeeded: z
    .int()
    .nullable()
    .describe('About how many groups an even service needs to come within the margin, if its pairs vary this much.'),
});
export type KindResult = z.infer<typeof KindResult>;

const PairSide = CaseComparison.pick({ case: true, input: true, erased: true }).extend({
  passed: z.number().describe('The share of its scored attempts that passed.'),
});

export const VariantPair = PairSide.extend({ variant: z.string(), original: PairSide });
export type VariantPair = z.infer<typeof VariantPair>;

export const ParityView = z
  .object({
    margin: z.number(),
    kinds: z.array(KindResult).describe('Empty where the run has no variants.'),
    items: z.array(VariantPair).describe('A page of the pairs that differ, with the greatest loss first.'),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: 'Parity' });
export type ParityView = z.infer<typeof ParityView>;
