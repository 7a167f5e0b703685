import type { Feature } from '../setup/index.ts';
import { OptimisationDriver } from './driver.ts';
import { OptimisationRow } from './entities.ts';
import { OptimisationPlanner } from './optimisation-planner.ts';
import { OptimisationViews } from './optimisation-views.ts';
import { Optimisations } from './optimisations.ts';
import { OptimiserSettings } from './optimiser-settings.ts';
import { OptimiserController } from './optimiser.controller.ts';
import { Proposer } from './proposer.ts';
import { Trials } from './trials.ts';

export { Optimisations } from './optimisations.ts';
export { OptimiserSettings } from './optimiser-settings.ts';
export { eraseReasonsOfRuns, eraseReasonsOfVersions } from './reasons.ts';

export const optimiser: Feature = {
  entities: [OptimisationRow],
  providers: [
    OptimiserSettings,
    OptimisationPlanner,
    Trials,
    Proposer,
    OptimisationDriver,
    OptimisationViews,
    Optimisations,
  ],
  controllers: [OptimiserController],
  exports: [OptimiserSettings, Optimisations],
};
