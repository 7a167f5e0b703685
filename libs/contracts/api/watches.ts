import { z } from 'zod';
import { Expected } from '../cases.ts';
import { Metric } from '../metrics.ts';
import { Label, Name } from '../names.ts';
import { AlarmKind } from './alarm-kinds.ts';
import { BasedOn, Id, Reason, Timestamp } from './common.ts';

/** The expectations that can hold for any question. A host's own evaluators would see only masked text, so they are left out. */
const LiveExpected = Expected.pick({
  faithful: true,
  figures: true,
  rubrics: true,
  criteria: true,
  inLanguage: true,
  personalData: true,
  maxLix: true,
  refuses: true,
  contains: true,
  excludes: true,
  caseSensitive: true,
  pattern: true,
  notPattern: true,
  schema: true,
});

export const LiveSettings = z.strictObject({
  share: z.number().min(0).max(1).describe('The share of the answers that is kept and scored.'),
  expected: LiveExpected.describe('What every answer must meet.'),
  min: z.number().gt(0).max(1).describe('The pass rate to hold. With 1, any failed answer raises an alarm.'),
  days: z.int().min(1).max(3650).default(30).describe("How long an answer's texts are kept."),
  language: Label.toLowerCase().optional().describe("For answers that name none. The question's by default."),
  testSet: Name.optional().describe("Where the proposed cases wait. The service's name and -live by default."),
});
export type LiveSettings = z.infer<typeof LiveSettings>;

export const WatchSettings = z.strictObject({
  schedule: Label.optional().describe("A cron expression for when the published version runs its gate's test sets."),
  timeZone: Label.default('Europe/Oslo').describe('Of the schedule.'),
  live: LiveSettings.optional().describe('Without it, no live answer is taken.'),
});
export type WatchSettings = z.infer<typeof WatchSettings>;

export const NewWatch = WatchSettings.extend({
  basedOn: BasedOn.describe('The revision that was read. Refused with 409 if it has been changed since.'),
});
export type NewWatch = z.input<typeof NewWatch>;

export const WatchView = z
  .object({
    service: z.string(),
    ...WatchSettings.shape,
    revision: z.int().describe('0 where no watch has been set up.'),
    savedBy: z.string().nullable(),
    savedAt: Timestamp.nullable(),
    version: z.int().nullable().describe('The newest published version that is not withdrawn.'),
    nextTestsAt: Timestamp.nullable(),
    lastTestsAt: Timestamp.nullable(),
    isTesting: z.boolean(),
    obstacles: z.array(Reason).describe('Why the scheduled tests could not run now.'),
    waiting: z.int().describe('Sampled answers that are not scored yet.'),
    lastAnswerAt: Timestamp.nullable().describe('Of the newest answer that is kept.'),
  })
  .meta({ id: 'Watch' });
export type WatchView = z.infer<typeof WatchView>;

export const HistoryQuery = z.strictObject({
  days: z.coerce.number<string | number>().int().min(1).max(1100).default(90).describe('How far back it goes.'),
});
export type HistoryQuery = z.input<typeof HistoryQuery>;

export const LiveDay = z.object({
  day: z.iso.date().describe('In UTC.'),
  pass: Metric.describe('Of the sampled answers alone.'),
  simulated: z.boolean().describe('Some of its answers or verdicts are.'),
});
export type LiveDay = z.infer<typeof LiveDay>;

export const TestResult = z.object({
  at: Timestamp,
  testSet: z.string(),
  version: z.int(),
  run: Id.describe('The first that gave a result. Any other was made to confirm a drop.'),
  pass: Metric,
  simulated: z.boolean().describe('Its judge is.'),
});
export type TestResult = z.infer<typeof TestResult>;

export const WatchHistory = z
  .object({
    from: Timestamp,
    to: Timestamp,
    live: z.array(LiveDay),
    tests: z.array(TestResult).describe("Each test set's last result of each day."),
    marks: z.array(
      z.object({
        at: Timestamp.describe('For an alarm, when its trouble began.'),
        kind: z.enum(['released', 'withdrawn', ...AlarmKind.options]),
        version: z.int().optional(),
        alarm: Id.optional(),
      }),
    ),
  })
  .meta({ id: 'WatchHistory', description: 'Each list is oldest first.' });
export type WatchHistory = z.infer<typeof WatchHistory>;
