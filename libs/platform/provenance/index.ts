import type { Feature } from '../setup/index.ts';
import { ProvenanceController } from './provenance.controller.ts';
import { Provenance } from './provenance.ts';

export { judgeProvenanceOf } from './of-run.ts';
export { Provenance } from './provenance.ts';

export const provenance: Feature = {
  providers: [Provenance],
  controllers: [ProvenanceController],
  exports: [Provenance],
};
