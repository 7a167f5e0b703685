import type { Feature } from '../setup/index.ts';
import { Robustness } from './robustness.ts';
import { VariantsController } from './variants.controller.ts';
import { Variants } from './variants.ts';

export { Robustness } from './robustness.ts';

export const variants: Feature = { providers: [Variants, Robustness], controllers: [VariantsController] };
