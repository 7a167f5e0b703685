import type { Feature } from '../setup/index.ts';
import { AnswerCases } from './answer-cases.ts';
import { BlindReview } from './blind-review.ts';
import { CalibrationRuns } from './calibration-runs.ts';
import { CalibrationController } from './calibration.controller.ts';
import { Calibrations } from './calibrations.ts';
import { LabelImports } from './label-imports.ts';
import { ReviewController } from './review.controller.ts';
import { Reviews } from './reviews.ts';
import { RubricTrialsController } from './rubric-trials.controller.ts';
import { RubricTrials } from './rubric-trials.ts';
import { WaitingReviews } from './waiting-reviews.ts';

export { calibratedJudges } from './agreements.ts';
export { isReviewable, LABELS, type Labels, peoplesLabels, peoplesRates } from './peoples-labels.ts';
export { topicOf } from './topics.ts';
export { BlindReview, CalibrationRuns, Calibrations, LabelImports, Reviews };

export const review: Feature = {
  providers: [
    AnswerCases,
    BlindReview,
    CalibrationRuns,
    Calibrations,
    LabelImports,
    Reviews,
    RubricTrials,
    WaitingReviews,
  ],
  controllers: [ReviewController, CalibrationController, RubricTrialsController],
  exports: [BlindReview, CalibrationRuns, Calibrations, LabelImports, Reviews],
};
