import { z } from 'zod';
import { Answer } from '../answers.ts';
import { CalibratedJudge, Calibration } from '../calibration.ts';
import { Expected, Input, JudgedExpected } from '../cases.ts';
import { Interval } from '../metrics.ts';
import { Label, Name } from '../names.ts';
import { Reply } from '../pauses.ts';
import { NamedRubric } from '../rubrics.ts';
import { Verdict } from '../scores.ts';
import { AuditReason } from './audit.ts';
import { Id, Ordinal, PageQuery, Reason, Timestamp } from './common.ts';
import { JudgeOrPanel } from './runs.ts';
import { EstimateView } from './spending.ts';

export const Labeller = z.enum(['people', 'model']);
export type Labeller = z.infer<typeof Labeller>;

/** More than a reviewer labels at one sitting. */
export const MOST_COUNTED_ANSWERS = 100;

export const ReviewTopic = z.strictObject({
  rubric: Name.optional().describe(
    'Each rubric has a review of its own. Without one, it is of all else that is judged.',
  ),
});
export type ReviewTopic = z.infer<typeof ReviewTopic>;

export const WaitingReview = z
  .object({
    run: Id,
    rubric: z.string().optional(),
    service: z.string(),
    testSet: z.string(),
    titles: z.object({ service: z.string(), testSet: z.string() }).describe('Their names, where they have no title.'),
    createdAt: Timestamp,
    labelledByYou: z.int().describe('Answers that you have labelled or skipped.'),
    left: z.int().describe(`Answers that are left for you, counted up to ${MOST_COUNTED_ANSWERS}.`),
  })
  .meta({ id: 'WaitingReview' });
export type WaitingReview = z.infer<typeof WaitingReview>;

export const ReviewTurn = z
  .object({
    labelled: z.int().describe("Answers of the run's sample that have been labelled or skipped, by anyone."),
    labelledByYou: z.int().describe('Your own among them.'),
    left: z.int().describe('Those that are left for you, with this one.'),
    calibrates: z.boolean().describe("Whether your labels count towards a judge's calibration."),
    rubric: NamedRubric.optional().describe('What to label by, in the review of a rubric.'),
    answer: z
      .object({
        ticket: z.int().describe('Its place in the random order.'),
        context: z.array(z.string()).optional(),
        steps: z.array(
          z.object({
            input: Input.optional(),
            reply: Reply.optional(),
            newSession: z.boolean().optional(),
            answer: Answer.omit({ reasoning: true, rawText: true }),
            expected: JudgedExpected.extend({ rubrics: Expected.shape.rubrics }),
          }),
        ),
      })
      .nullable()
      .describe('What the judge was asked about, and nothing of what came of it. Null when none is left.'),
  })
  .meta({ id: 'ReviewTurn' });
export type ReviewTurn = z.infer<typeof ReviewTurn>;

export const ReviewStep = z.strictObject({
  label: z
    .strictObject({ ticket: Ordinal, verdict: Verdict.describe('unsure skips the answer.') })
    .optional()
    .describe('For the answer that you were given. It is final. Without it, you are given the same answer again.'),
});
export type ReviewStep = z.infer<typeof ReviewStep>;

export const ReleasedAnswers = z.object({ released: z.int().describe('1 if an answer was held for you, or else 0.') });
export type ReleasedAnswers = z.infer<typeof ReleasedAnswers>;

export const LabelUpload = ReviewTopic.extend({
  filename: z.string().min(1).max(500).describe('Its ending gives the format: .csv, .tsv, .txt or .xlsx.'),
  madeBy: Labeller.describe("A model's labels are shown as model-labelled, and never make a judge calibrated."),
  source: Label.describe('Which people, or which model.'),
});
export type LabelUpload = z.infer<typeof LabelUpload>;

export const LabelImport = z
  .object({
    id: Id,
    madeBy: Labeller,
    source: z.string(),
    labels: z.int().describe('Answers that it labels.'),
    calibrates: z.boolean().describe("Whether it counts towards a judge's calibration."),
    summary: Reason,
    createdBy: z.string(),
    createdAt: Timestamp,
  })
  .meta({ id: 'LabelImport' });
export type LabelImport = z.infer<typeof LabelImport>;

export const LabelWithdrawal = z.strictObject({ import: Id, reason: AuditReason });
export type LabelWithdrawal = z.infer<typeof LabelWithdrawal>;

export const Withdrawn = z.object({ withdrawn: z.int().describe('How many labels.') });
export type Withdrawn = z.infer<typeof Withdrawn>;

export const CorrectedPassRate = Interval.extend({
  labels: z.int().describe('Sampled answers behind it whose outcome the judge decided.'),
  skipped: z.int().describe('They count as failed at the lower end, and as passed at the upper.'),
  openOnly: z.boolean().describe('Holdout cases are left out, since the reviewers could not see them.'),
});
export type CorrectedPassRate = z.infer<typeof CorrectedPassRate>;

export const RunReview = z
  .object({
    sampled: z.int().describe('Answers of the random sample that have been labelled or skipped.'),
    correctedPassRate: CorrectedPassRate.nullable().describe('Null without labels from the random sample.'),
    judges: z.array(CalibratedJudge),
    imports: z.array(LabelImport).describe('The latest 100.'),
  })
  .meta({ id: 'RunReview' });
export type RunReview = z.infer<typeof RunReview>;

export const WaitingReviewQuery = PageQuery.extend({
  cursor: z
    .string()
    .regex(/^\d{1,18}$/)
    .optional(),
});
export type WaitingReviewQuery = z.input<typeof WaitingReviewQuery>;

export const DisagreementQuery = WaitingReviewQuery.extend(ReviewTopic.shape);
export type DisagreementQuery = z.input<typeof DisagreementQuery>;

export const LabelQuery = DisagreementQuery.extend({
  only: z.literal('disagreements').optional().describe("Answers with a label other than the judge's verdict."),
  case: Label.optional(),
});
export type LabelQuery = z.input<typeof LabelQuery>;

export const LabelledAnswer = z
  .object({
    run: Id,
    case: z.string(),
    repetition: z.int(),
    currentCase: z
      .string()
      .nullable()
      .describe("The case's id in the test set's latest version. Null if it has been removed, or is hidden."),
    hidden: z.boolean().describe('A holdout case that you may not see.'),
    input: Input.optional().describe('Absent where it is hidden or erased, as output is.'),
    output: z.string().optional(),
    judgeVerdict: z.enum(['pass', 'fail']).nullable(),
    labels: z.array(
      z.object({
        verdict: Verdict,
        madeBy: Labeller,
        source: z.string().nullable().describe('Null for a blind label from the random sample.'),
        createdBy: z.string(),
        createdAt: Timestamp,
      }),
    ),
  })
  .meta({ id: 'LabelledAnswer' });
export type LabelledAnswer = z.infer<typeof LabelledAnswer>;

export const CaseFromAnswer = z.strictObject({
  case: Label,
  repetition: Ordinal.default(1),
  testSet: Name.optional().describe(
    "By default, the run's test set with -reviewed after its name. It is linked to the run's service.",
  ),
});
export type CaseFromAnswer = z.input<typeof CaseFromAnswer>;

export const MadeCase = z.object({ testSet: z.string(), version: z.int(), case: z.string() });
export type MadeCase = z.infer<typeof MadeCase>;

export const JudgeStanding = CalibratedJudge.extend({
  summary: Reason,
  modelLabelled: Calibration.omit({ status: true, labelsNeeded: true, unfinished: true })
    .nullable()
    .describe("Against a model's labels, which never make a judge calibrated."),
  unscoredLabels: z
    .int()
    .describe('Answers that people have labelled, that it has given no verdict on, and that are not erased.'),
  current: z.boolean().describe('The identity that this configured judge last answered as, with the present prompt.'),
  lastUsedAt: Timestamp,
}).meta({ id: 'JudgeStanding' });
export type JudgeStanding = z.infer<typeof JudgeStanding>;

export const JudgeList = z.object({
  items: z.array(JudgeStanding).describe('The most recently used first.'),
  untried: z.array(z.string()).describe('Configured judges that have not answered with the present prompt.'),
  labelledAnswers: z.int().describe("Those that count towards a judge's calibration, and are not erased."),
});
export type JudgeList = z.infer<typeof JudgeList>;

export const NewCalibrationRuns = z.strictObject({
  judge: JudgeOrPanel.describe('One of the configured judges, or a panel of them.'),
});
export type NewCalibrationRuns = z.infer<typeof NewCalibrationRuns>;

export const StartedCalibration = z.object({
  runs: z.array(Id).describe('One for each run with labelled answers that the judge has not scored.'),
  passedOver: z.array(z.object({ run: Id, service: z.string(), reasons: z.array(Reason) })),
});
export type StartedCalibration = z.infer<typeof StartedCalibration>;

export const CalibrationEstimate = StartedCalibration.pick({ passedOver: true }).extend({
  expected: EstimateView.nullable().describe('Of all the runs together. Null where none would be started.'),
});
export type CalibrationEstimate = z.infer<typeof CalibrationEstimate>;
