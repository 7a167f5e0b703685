import { z } from 'zod';
import { JudgeParameters } from './models.ts';
import { Interval } from './metrics.ts';
import { RubricVersion } from './rubrics.ts';

const Count = z.int().min(0);
const Row = z.tuple([Count, Count]);

/** How a judge's verdicts compare with labels. Each answer counts once. */
export const Agreement = z.object({
  table: z
    .tuple([Row, Row])
    .describe("Rows are the labels and columns the judge's verdicts, with pass before fail in both."),
  unsettled: Row.describe(
    'Answers that were skipped or whose labels conflict, of those that the judge passed and those that it failed.',
  ),
  unfinished: Row.optional().describe(
    'Answers that the judge has yet to score in a run that was stopped or is under way, of those labelled pass and the others.',
  ),
});
export type Agreement = z.infer<typeof Agreement>;

export const CalibrationStatus = z.enum(['calibrated', 'provisional', 'uncalibrated']);
export type CalibrationStatus = z.infer<typeof CalibrationStatus>;

export const Calibration = Agreement.extend({
  status: CalibrationStatus,
  labels: Count.describe('Answers in the table.'),
  kappa: Interval.describe('Its lower end counts every unsettled or unfinished answer as a disagreement.'),
  sensitivity: Interval.describe('The share that the judge passed, of the answers that are labelled pass.'),
  specificity: Interval.describe('The share that the judge failed, of the answers that are labelled fail.'),
  labelsNeeded: Count.nullable().describe(
    'For a provisional judge, how many more labels like these would settle it. Null where no number would.',
  ),
}).meta({ id: 'Calibration' });
export type Calibration = z.infer<typeof Calibration>;

/** A judge identity, with its calibration against people's labels. */
export const CalibratedJudge = z.object({
  id: z.string(),
  model: z.string(),
  servedModel: z.string().nullable(),
  promptVersion: z.string(),
  parameters: JudgeParameters,
  simulated: z.boolean(),
  calibration: Calibration.describe('On all that it judges but rubrics.'),
  rubrics: z.array(RubricVersion.extend({ calibration: Calibration })).optional(),
});
export type CalibratedJudge = z.infer<typeof CalibratedJudge>;
