import { RubricUsers } from '../rubrics/index.ts';
import { Gatekeeper } from '../runs/index.ts';
import type { Feature } from '../setup/index.ts';
import { VersionGuard } from '../test-sets/index.ts';
import { ControlJudging } from './control-judging.ts';
import { Decider } from './decider.ts';
import { GateRow } from './entities.ts';
import { GateOnRuns } from './gate-on-runs.ts';
import { GatedCases } from './gated-cases.ts';
import { GatedRubrics } from './gated-rubrics.ts';
import { GatesController } from './gates.controller.ts';
import { Gates } from './gates.ts';
import { KeptBaselines } from './kept-baselines.ts';
import { Publishing } from './publishing.ts';
import { Standings } from './standings.ts';

export { Decider, type Grounds } from './decider.ts';
export { currentGate, GATES } from './entities.ts';
export { evidenceRunOf, type ReadEvidence, type ReadRun } from './evidence-reader.ts';
export { servicesGatedBy } from './gated-cases.ts';
export { Gates } from './gates.ts';
export { type KeptBaseline, KeptBaselines, runsScoredOtherwise } from './kept-baselines.ts';
export { Publishing } from './publishing.ts';
export {
  type AttemptDigests,
  type Digest,
  type DigestedGrounds,
  ReleaseDigester,
  ReleaseSigner,
  type TextDigests,
  type UnsignedRelease,
} from './release-signer.ts';
export { Standings } from './standings.ts';
export { versionSummary } from './views.ts';

export const gates: Feature = {
  entities: [GateRow],
  providers: [
    ControlJudging,
    Decider,
    Gates,
    KeptBaselines,
    Publishing,
    Standings,
    { provide: VersionGuard, useClass: GatedCases },
    { provide: RubricUsers, useClass: GatedRubrics },
    { provide: Gatekeeper, useClass: GateOnRuns },
  ],
  controllers: [GatesController],
  exports: [Gates, KeptBaselines, Publishing, Standings],
};
