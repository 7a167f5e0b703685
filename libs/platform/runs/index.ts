import type { Feature } from '../setup/index.ts';
import { AttemptsController } from './attempts.controller.ts';
import { Carrier } from './carrying/carrier.ts';
import { Pacing } from './execution/pacing.ts';
import { SeriesRunner } from './series/series-runner.ts';
import { EvaluationRow, RunRow } from './entities.ts';
import { EvaluationsController } from './evaluations.controller.ts';
import { Evaluations } from './evaluations.ts';
import { Health } from './execution/health.ts';
import { Runner } from './execution/runner.ts';
import { Worker } from './execution/worker.ts';
import { LateScoresController } from './late-scores/late-scores.controller.ts';
import { LateScores } from './late-scores/late-scores.ts';
import { AttemptFinder } from './reading/attempt-finder.ts';
import { AttemptIndex } from './reading/attempt-index.ts';
import { RunsController } from './runs.controller.ts';
import { Runs } from './runs.ts';
import { Confirmations } from './starting/confirmations.ts';
import { CostCaps } from './starting/cost-caps.ts';
import { EvalRun } from './starting/eval-run.ts';
import { Planner } from './starting/planner.ts';
import { Preflight } from './starting/preflight.ts';
import { Stopping } from './stopping.ts';
import { TestSetLinks } from './test-set-links.ts';

export { runsOfSeries, starter } from './series/series.ts';
export { SeriesRunner } from './series/series-runner.ts';
export { carriedView, isOutdated, lineOf, RunRow } from './entities.ts';
export * from './erasing.ts';
export * from './fragments.ts';
export { Evaluations } from './evaluations.ts';
export { Health } from './execution/health.ts';
export { type Extras, type GatedRun, Gatekeeper } from './gatekeeper.ts';
export { findRun, findRuns, newestRuns, UNFINISHED } from './queries.ts';
export { attemptResults, completedRuns, evidenceRuns, READABLE, type RunFilter } from './results.ts';
export { LateScores } from './late-scores/late-scores.ts';
export { type AttemptRow, findAttempt } from './reading/attempt-rows.ts';
export { scoreView } from './reading/attempt-view.ts';
export { troubleUnderWay } from './reading/trouble-view.ts';
export { Runs } from './runs.ts';
export { mayBeConfirmed } from './starting/confirmations.ts';
export { CostCaps, firstJudges, modelsCalled } from './starting/cost-caps.ts';
export { EVAL_RUN, type EvalRunInput } from './starting/eval-run.ts';
export { type PlannedEvaluation, type PlannedRun, Planner } from './starting/planner.ts';
export { asReadBy } from './reasoning.ts';
export { workLeft } from './starting/work-left.ts';
export { modelsServed } from './served-models.ts';
export { Stopping } from './stopping.ts';
export { withTexts } from './stored-attempts.ts';
export type { AttemptTexts, SavedAnswer, Slot } from './stored-attempts.ts';
export { linkedTestSets, linkTestSets, TestSetLinks } from './test-set-links.ts';
export { totalCost, totalLedger, totalUsage } from './usage.ts';

export const runs: Feature = {
  entities: [EvaluationRow, RunRow],
  providers: [
    LateScores,
    Preflight,
    Carrier,
    Planner,
    CostCaps,
    EvalRun,
    Confirmations,
    Pacing,
    Runner,
    Worker,
    Health,
    Stopping,
    SeriesRunner,
    AttemptIndex,
    AttemptFinder,
    Runs,
    Evaluations,
    TestSetLinks,
  ],
  controllers: [LateScoresController, RunsController, AttemptsController, EvaluationsController],
  exports: [LateScores, Health, Runs, Evaluations, TestSetLinks],
};
