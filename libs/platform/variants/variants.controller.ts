import { VARIANT_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { Robustness } from './robustness.ts';
import { Variants } from './variants.ts';

export const VariantsController = controller(VARIANT_ROUTES, [Variants, Robustness], (variants, robustness) => ({
  'POST /test-sets/:testSet/variant-previews': (caller, { testSet, body }) => variants.preview(caller, testSet, body),
  'POST /test-sets/:testSet/variants': (caller, { testSet, body }) => variants.propose(caller, testSet, body),
  'POST /test-sets/:testSet/robustness': (caller, { testSet, body }) => robustness.propose(caller, testSet, body),
}));
