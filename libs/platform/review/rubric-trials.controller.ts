import { RUBRIC_TRIAL_ROUTES } from '#contracts';
import { controller } from '../http/index.ts';
import { RubricTrials } from './rubric-trials.ts';

export const RubricTrialsController = controller(RUBRIC_TRIAL_ROUTES, [RubricTrials], (trials) => ({
  'POST /eval-runs/:run/rubric-trials': (caller, { run, body }) => trials.try(caller, run, body),
}));
