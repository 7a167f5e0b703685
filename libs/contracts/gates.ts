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
  // A class is the same whatever its letter case.
  metric: Label.overwrite((name) => (/^label-\w+:/.test(name) ? name.toLowerCase() : name)).default('pass'),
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
  RuleBase.extend({
    kind: z.literal('parity'),
    margin: z.number().min(0).lt(1).describe('How far each kind of variant may be from its originals, either way.'),
  }),
]);
export type Rule = z.infer<typeof Rule>;

export const AdoptedJudge = z.strictObject({ model: Label, promptVersion: Label });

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

/** What would change an inconclusive verdict. */
export interface Advice {
  remedy?: Message;
  /** The run to apply the remedy to. */
  remedyRun?: string;
}

/** A fact other than the scores, such as people's labels, that counts against a rule. */
export interface Objection extends Advice {
  verdict: 'fail' | 'inconclusive';
  reason: Message;
}

export interface RuleDecision extends Advice {
  rule: Rule;
  verdict: RuleVerdict;
  reason: Message;
  objection?: Objection;
  /**
   * For no-regression, the difference from the published version, and for parity that of the kind that decides.
   * `missing` counts results, not cases.
   */
  result?: Metric;
  runs: string[];
  /** Runs that are unfinished, or not of the spec as it is served today. They count only against a pass. */
  stoppedRuns: string[];
  baselineRuns: string[];
  /** The ids of the judges whose verdicts it rests on. */
  judges: string[];
}

/** A record that someone with manage-gates accepted a version's cases, whatever their effect on the verdict. */
export const Acceptance = z.object({
  version: z.int(),
  reason: z.string(),
  acceptedBy: z.string(),
  acceptedAt: z.iso.datetime(),
});
export type Acceptance = z.infer<typeof Acceptance>;

/** What has happened on one of the gate's test sets since the service's last release. */
export const TestSetRecord = z.object({
  testSet: z.string(),
  version: z.int(),
  agreedVersion: z.int().describe("The last version that the gate's owner stood behind."),
  specsTried: z.int().describe('The specs that have been run on it, this one included.'),
  specsTriedOnHoldout: z.int(),
  needsConfirming: z.boolean().describe('Another spec was tried first and did not pass, so this one must pass twice.'),
  acceptances: z.array(Acceptance),
});
export type TestSetRecord = z.infer<typeof TestSetRecord>;

/** How an unrelated answer did on a sample of a test set's cases. */
export const ControlRecord = z.object({
  testSet: z.string(),
  cases: z.int(),
  passed: z.array(z.int()).describe('The positions of the cases that let it through.'),
});
export type ControlRecord = z.infer<typeof ControlRecord>;

export interface Notice {
  message: Message;
  rule?: Rule;
}

/** It holds ids and figures, never a case's text. */
export interface Decision extends Advice {
  service: string;
  specHash: string;
  branch?: string;
  gateVersion: number | null;
  environment: string;
  baselineVersion: number | null;
  verdict: GateVerdict;
  reason: Message;
  rules: RuleDecision[];
  /** The judges that the rules rest on, with their calibration at the time. */
  judges: CalibratedJudge[];
  notices: Notice[];
  /** Both are absent from a decision that was stored in format 1. */
  testSets?: TestSetRecord[];
  controls?: ControlRecord[];
  decidedAt: string;
}
