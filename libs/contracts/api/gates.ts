import { z } from 'zod';
import { CalibratedJudge } from '../calibration.ts';
import { Acceptance, AdoptedJudge, Basis, GateVerdict, Rule, RuleVerdict, TestSetRecord } from '../gates.ts';
import { Metric, Metrics } from '../metrics.ts';
import { Branch, JsonObject, Name, SpecHash } from '../names.ts';
import { AuditReason } from './audit.ts';
import { BasedOn, Id, Ordinal, Problem, Reason, Timestamp } from './common.ts';
import { Counts } from './runs.ts';
import { NumberQuery } from './test-sets.ts';
import { Withdrawal } from './withdrawals.ts';

export const NewGate = z.strictObject({
  rules: z.array(Rule).max(100),
  basedOn: BasedOn.describe(
    'The version that was edited, or 0 for the first. Refused with 409 if the gate has moved on.',
  ),
  environment: Name.optional().describe('Only runs in this environment count. The default one unless named.'),
  adoptedJudge: AdoptedJudge.partial({ promptVersion: true })
    .optional()
    .describe("Where an answer was judged more than once, this judge's verdict counts instead of the first."),
});
export type NewGate = z.input<typeof NewGate>;

export const GateView = z
  .object({
    version: z.int().nullable().describe('Null until rules have been saved.'),
    environment: z.string(),
    adoptedJudge: AdoptedJudge.optional(),
    rules: z.array(Rule),
    warnings: z
      .array(Reason.extend({ rule: z.int().describe('Its index.') }))
      .describe('Rules that can never pass on their test sets as they are.'),
    createdBy: z.string().nullable(),
    createdAt: Timestamp.nullable(),
  })
  .meta({ id: 'Gate' });
export type GateView = z.infer<typeof GateView>;

export const SpecQuery = z.strictObject({
  specHash: SpecHash.optional().describe('The draft, unless a hash is named.'),
});
export type SpecQuery = z.infer<typeof SpecQuery>;

export const DecisionQuery = SpecQuery.extend({
  branch: Branch.optional().describe("Decides as if this branch's cases and runs were the main line's."),
});
export type DecisionQuery = z.infer<typeof DecisionQuery>;

const AdviceView = z.object({
  remedy: Reason.optional().describe('What would change an inconclusive verdict.'),
  remedyRun: Id.optional().describe('The run that the remedy is to be used on.'),
});

export const RuleDecisionView = z.object({
  rule: Rule,
  description: z.string(),
  basis: Basis,
  verdict: RuleVerdict,
  reason: Reason,
  ...AdviceView.shape,
  result: Metric.extend({ missing: z.int().describe('Attempts without a result.') })
    .optional()
    .describe(
      'Over the results that exist. For no-regression, the difference from the published version. For parity, that of the kind that decides.',
    ),
  runs: z.array(Id).describe('The completed runs that it read, oldest first.'),
  stoppedRuns: z
    .array(Id)
    .describe(
      'Stopped, under way, answered by another model or scored by earlier rules. Their results count against a pass, never for one.',
    ),
  baselineRuns: z.array(Id),
  judges: z.array(z.string()).describe('The ids of the judges whose verdicts it rests on.'),
});
export type RuleDecisionView = z.infer<typeof RuleDecisionView>;

export const DecisionView = z
  .object({
    service: z.string(),
    specHash: SpecHash,
    branch: z.string().optional().describe('A decision for a branch permits no publishing.'),
    gateVersion: z.int().nullable(),
    environment: z.string(),
    baselineVersion: z.int().nullable(),
    verdict: GateVerdict.describe('Only pass permits publishing.'),
    reason: Reason,
    ...AdviceView.shape,
    rules: z.array(RuleDecisionView),
    judges: z
      .array(CalibratedJudge.extend({ summary: Reason }))
      .describe('Those that the rules rest on, with their calibration at the time.'),
    notices: z.array(Reason).describe('What has changed, been tried or been made easier since the last release.'),
    testSets: z.array(TestSetRecord),
    cannotTell: z
      .array(z.object({ testSet: z.string(), cases: z.array(z.string()) }))
      .optional()
      .describe('Where the gate would pass an unrelated answer: the ids of the sampled cases that let it through.'),
    decidedAt: Timestamp,
  })
  .meta({ id: 'Decision' });
export type DecisionView = z.infer<typeof DecisionView>;

export const Regressions = z
  .object({
    items: z.array(
      z.object({
        testSet: z.string(),
        run: Id.describe("The spec's newest completed run."),
        compared: z.int().describe('Unchanged cases with results by the same judge on both sides.'),
        regressed: z.int(),
        cases: z
          .array(z.object({ case: z.string(), baseline: z.number(), candidate: z.number() }))
          .describe('The 100 that fell the most, with the share of their attempts that passed.'),
      }),
    ),
  })
  .meta({ id: 'Regressions' });
export type Regressions = z.infer<typeof Regressions>;

export const NewAcceptance = z.strictObject({
  testSet: Name,
  version: Ordinal.optional().describe('The version that you have looked at. The latest by default.'),
  // It goes into the stored decision, which PostgreSQL cannot search if it holds a NUL or half a character.
  reason: AuditReason.refine((text) => !/[^\P{Cc}\t\n\r]|\p{Cs}/u.test(text), 'input.control-character'),
});
export type NewAcceptance = z.infer<typeof NewAcceptance>;

export const AcceptanceView = Acceptance.extend({ testSet: z.string() }).meta({ id: 'Acceptance' });
export type AcceptanceView = z.infer<typeof AcceptanceView>;

export const GateRefusal = Problem.extend({ decision: DecisionView });

export const NewVersion = z.strictObject({
  specHash: SpecHash,
  riskNote: AuditReason.optional().describe('Kept with the risk confirmation, which publishing stamps in your name.'),
  override: z
    .strictObject({ reason: AuditReason })
    .optional()
    .describe('Publishes without a pass. Needs override-gates.'),
});
export type NewVersion = z.infer<typeof NewVersion>;

/** A release that a host made by its own means. The highest version is the baseline. */
export const Release = z.strictObject({
  version: Ordinal,
  spec: JsonObject,
  publishedAt: z.date().optional(),
});
export type Release = z.infer<typeof Release>;

export const VersionQuery = NumberQuery.extend({
  withdrawn: z
    .enum(['exclude', 'include'])
    .default('exclude')
    .describe('Whether to list withdrawn versions. Without them, the first is the version in use.'),
});
export type VersionQuery = z.input<typeof VersionQuery>;

export const VersionSummary = z
  .object({
    service: z.string(),
    version: z.int(),
    specHash: SpecHash,
    verdict: GateVerdict.nullable().describe('Null for a release that was recorded after a later one.'),
    override: z.object({ reason: z.string() }).nullable(),
    recorded: z.boolean().describe("Released by the host's own means, so the gate could not stop it."),
    publishedBy: z.string(),
    publishedAt: Timestamp,
    withdrawal: Withdrawal.nullable().describe('Null while the version stands.'),
  })
  .meta({ id: 'VersionSummary' });
export type VersionSummary = z.infer<typeof VersionSummary>;

export const VersionView = VersionSummary.extend({
  spec: JsonObject.describe('With its riskConfirmation.'),
  decision: DecisionView.nullable(),
}).meta({ id: 'Version' });
export type VersionView = z.infer<typeof VersionView>;

const RunOutline = z.object({
  id: Id,
  testSet: z.string(),
  testSetVersion: z.int(),
  specHash: SpecHash,
  environment: z.string(),
  counts: Counts,
  metrics: Metrics,
  simulatedJudge: z.boolean(),
  endedAt: Timestamp,
});
export type RunOutline = z.infer<typeof RunOutline>;

export const StandingView = z.object({
  service: z.string(),
  draft: z.object({ specHash: SpecHash, verdict: GateVerdict, reason: Reason }),
  published: VersionSummary.nullable().describe('The version in use: the newest that is not withdrawn.'),
  latestRuns: z
    .array(RunOutline)
    .describe("For each test set, the draft's latest run in the gate's environment, or else the published version's."),
});
export type StandingView = z.infer<typeof StandingView>;

export const Trend = z
  .object({
    items: z
      .array(
        z.object({
          version: z.int().nullable().describe('Null for the draft.'),
          withdrawn: z.boolean(),
          specHash: SpecHash,
          latestRuns: z.array(RunOutline).describe("In the gate's environment."),
        }),
      )
      .describe('The last 20 versions, oldest first, and then the draft if it differs from the last.'),
  })
  .meta({ id: 'Trend' });
export type Trend = z.infer<typeof Trend>;

export const Overview = z
  .object({
    services: z.array(StandingView).describe('One page of them, by name.'),
    nextCursor: z.string().nullable(),
    buildingBlocks: z
      .array(
        z.object({
          name: z.string(),
          services: z
            .array(z.string())
            .describe('All whose latest runs used it, and those on this page whose drafts name it.'),
          pass: Metric.describe("Over the cases of all services' latest runs that used it."),
        }),
      )
      .describe('Those that the services on this page use.'),
  })
  .meta({ id: 'Overview' });
export type Overview = z.infer<typeof Overview>;
