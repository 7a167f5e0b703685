import type { Feature } from '../setup/index.ts';
import { Erasure } from './erasure.ts';
import { Expiry } from './expiry.ts';
import { RetentionController } from './retention.controller.ts';
import { Retention } from './retention.ts';

export { Erasure } from './erasure.ts';
export { Retention } from './retention.ts';

export const retention: Feature = {
  providers: [Retention, Erasure, Expiry],
  controllers: [RetentionController],
  exports: [Retention, Erasure],
};
