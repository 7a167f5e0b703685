import type { Feature } from '../setup/index.ts';
import { HostEvaluators } from '../test-sets/index.ts';
import { Checker } from './checking/checker.ts';
import { DiagnosticsController } from './diagnostics.controller.ts';
import { Diagnostics } from './diagnostics.ts';
import { Evaluators } from './evaluators.ts';
import { Judge } from './judge.ts';
import { ModelProbes } from './model-probes.ts';
import { Scorer } from './scorer.ts';

export { Checker } from './checking/checker.ts';
export { Diagnostics } from './diagnostics.ts';
export * from './evaluator.ts';
export { Evaluators } from './evaluators.ts';
export { type HostRuling, noteHostJudge } from './host-judges.ts';
export { JudgeSelection } from './judge-selection.ts';
export type { JudgeIdentity, JudgingRecord } from './judging-record.ts';
export { digestOf, TIMES_TO_ASK } from './judge.ts';
export { nextJudge, objectionToJudge, passedOver, problemsWithJudgeName, whyNoJudge } from './objections.ts';
export { Scorer, type ScoringContext } from './scorer.ts';
export type { Asked, KeptVerdict, VerdictMemory } from './verdict-memory.ts';

export const judging: Feature = {
  providers: [
    Evaluators,
    { provide: HostEvaluators, useExisting: Evaluators },
    Checker,
    Judge,
    Scorer,
    ModelProbes,
    Diagnostics,
  ],
  controllers: [DiagnosticsController],
  exports: [Diagnostics],
};
