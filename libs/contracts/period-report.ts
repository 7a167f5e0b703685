import { z } from 'zod';
import { AlarmKind } from './api/alarm-kinds.ts';
import { Timestamp } from './api/common.ts';
import { Withdrawal } from './api/withdrawals.ts';
import { GateVerdict } from './gates.ts';
import { Metric } from './metrics.ts';
import { SignedMessage } from './signatures.ts';

// Signed files outlive this code. So this shares no schema with the watch's routes, and whatever is added is optional.

const Day = z.iso.date();

const Version = z.object({
  version: z.int(),
  specHash: z.string(),
  verdict: GateVerdict.nullable(),
  override: z.object({ reason: z.string() }).nullable(),
  recorded: z.boolean(),
  publishedBy: z.string(),
  publishedAt: Timestamp,
  withdrawal: Withdrawal.nullable(),
});

const WatchChange = z.object({
  at: Timestamp,
  by: z.string(),
  reason: z.string().nullable(),
  schedule: z.string().optional(),
  timeZone: z.string(),
  /** `expected` has the names of the checks alone. */
  live: z.object({ share: z.number(), min: z.number(), expected: z.array(z.string()) }).optional(),
});

const Alarm = z.object({
  id: z.string(),
  kind: AlarmKind,
  message: SignedMessage,
  reasons: z.array(SignedMessage),
  runs: z.array(z.string()),
  simulated: z.boolean(),
  since: Timestamp,
  raisedAt: Timestamp,
  endedAt: Timestamp.nullable(),
  acknowledgement: z.object({ by: z.string(), at: Timestamp, reason: z.string() }).nullable(),
});

/** How a service was run and watched from one day to another, both included, in UTC. Each list is oldest first. */
export const PeriodReport = z.object({
  kind: z.literal('period-report'),
  service: z.string(),
  from: Day,
  to: Day,
  /** The end of the last day, or the time of signing if that is earlier. */
  until: Timestamp,
  /** They cover the period. `version` is null where none was in use. */
  inUse: z.array(z.object({ version: z.int().nullable(), from: Timestamp, until: Timestamp })),
  /** Those that were in use, published or withdrawn in the period. */
  versions: z.array(Version),
  /** The first may be from before the period, and is then how it began. */
  watch: z.array(WatchChange),
  tests: z.array(
    z.object({
      at: Timestamp,
      testSet: z.string(),
      version: z.int(),
      run: z.string(),
      pass: Metric,
      simulated: z.boolean(),
    }),
  ),
  live: z.object({ pass: Metric, days: z.array(z.object({ day: Day, pass: Metric, simulated: z.boolean() })) }),
  /** The days with neither a scheduled test's result nor a scored live answer. */
  unwatched: z.array(z.object({ from: Day, to: Day })),
  alarms: z.array(Alarm),
});
export type PeriodReport = z.infer<typeof PeriodReport>;
