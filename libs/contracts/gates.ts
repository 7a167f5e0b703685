import { z } from 'zod';
import type { Message } from '#i18n';
import type { CalibratedJudge } from './calibration.ts';
import { Split } from './cases.ts';
import type { Metric } from './metrics.ts';
import { Label, Name } from './names.ts';

export const Basis = z.enum(['interval', 'observed']);
export type Basis = z.infer<typeof Basis>;

const RuleBase = z.strictObject({
  testSet: Name,
  metric: Label.default('pass'),
  split: Split.optional(),
  tag: Label.optional(),
  language: Label.toLowerCase().optional(),
  basis: Basis.default('interval').describe('interval decides on the 95% bound; observed speaks of these cases only.'),
  advisory: z.boolean().default(false).describe('An advisory rule is reported, and decides nothing.'),
  requireCalibratedJudge: z
    .boolean()
    .optional()
    .describe('A pass that rests on a judge that is not calibrated is inconclusive.'),
});

export const Rule = z.discriminatedUnion('kind', [
  RuleBase.extend({ kind: z.literal('threshold'), min: z.number().gt(0).max(1) }),
  RuleBase.extend({
    kind: z.literal('no-regression'),
    margin: z.number().min(0).lt(1).describe('How far below the published version it may fall.'),
  }),
]);
export type Rule = z.infer<typeof Rule>;

export const AdoptedJudge = z.strictObject({ model: Label, promptVersion: Label });

/** One version of a service's gate. */
export interface Gate {
  rules: Rule[];
  environment: string;
  /** Where an answer was judged more than once, this judge's verdict counts instead of the first. */
  adoptedJudge?: z.infer<typeof AdoptedJudge>;
}

export const GateVerdict = z.enum(['pass', 'fail', 'inconclusive']);
export type GateVerdict = z.infer<typeof GateVerdict>;

export const RuleVerdict = z.enum([...GateVerdict.options, 'not-applicable']);
export type RuleVerdict = z.infer<typeof RuleVerdict>;

export interface RuleDecision {
  rule: Rule;
  verdict: RuleVerdict;
  reason: Message;
  /** What would settle an inconclusive rule. */
  remedy?: Message;
  /** For no-regression, the difference from the published version. `missing` counts results, not cases. */
  result?: Metric;
  runs: string[];
  /** Runs that someone stopped or left unfinished. Their results count against a pass, never for one. */
  stoppedRuns: string[];
  baselineRuns: string[];
  /** The ids of the judges whose verdicts it rests on. */
  judges: string[];
}

/** Something that made a pass easier after results existed. */
export interface Notice {
  message: Message;
  rule?: Rule;
}

/** It holds ids and figures, never a case's text. */
export interface Decision {
  service: string;
  specHash: string;
  gateVersion: number | null;
  environment: string;
  baselineVersion: number | null;
  verdict: GateVerdict;
  reason: Message;
  rules: RuleDecision[];
  /** Those that the rules rest on, with their calibration at the time. */
  judges: CalibratedJudge[];
  notices: Notice[];
  decidedAt: string;
}
