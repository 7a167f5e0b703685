import type { Feature } from '../setup/index.ts';
import { ComparisonsController } from './comparisons.controller.ts';
import { Comparisons } from './comparisons.ts';
import { Parities } from './parities.ts';

export { Comparisons } from './comparisons.ts';
export { Parities } from './parities.ts';

export const comparisons: Feature = {
  providers: [Comparisons, Parities],
  controllers: [ComparisonsController],
  exports: [Comparisons, Parities],
};
