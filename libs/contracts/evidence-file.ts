import { z } from 'zod';
import { AuditHead } from './api/audit.ts';
import { Timestamp } from './api/common.ts';
import { CalibratedJudge } from './calibration.ts';
import { Split } from './cases.ts';
import { AdoptedJudge, ControlRecord, GateVerdict, Rule, RuleVerdict, TestSetRecord } from './gates.ts';
import { Metric } from './metrics.ts';
import { JsonObject } from './names.ts';
import { NamedRubric } from './rubrics.ts';
import { Classes, Outcome, ScoreStatus } from './scores.ts';
import { hex, KeyId, Signature, SignedMessage } from './signatures.ts';
import { type SignedStatement, StatementFile } from './statements.ts';

// Signed files outlive this code. So whatever is added here is optional, and nothing is made stricter.

export const EVIDENCE_FORMAT = 'etterprov-evidence';

/** Names how a file is digested, and how its verdict follows from its scores. Files of the earlier ones still verify. */
export const EVIDENCE_METHOD = 2;
export const EVIDENCE_METHODS = [1, EVIDENCE_METHOD] as const;

const Index = z.int().min(0);

/** Null if there was no text when the file was signed. */
const TextDigest = z.string().nullable();

const SignedDecision = z.object({
  specHash: z.string(),
  gateVersion: z.int().nullable(),
  baselineVersion: z.int().nullable(),
  verdict: GateVerdict,
  reason: SignedMessage,
  rules: z.array(
    z.object({
      rule: Rule,
      verdict: RuleVerdict,
      reason: SignedMessage,
      result: Metric.optional(),
      objection: z.object({ verdict: z.enum(['fail', 'inconclusive']), reason: SignedMessage }).optional(),
      runs: z.array(z.string()),
      stoppedRuns: z.array(z.string()),
      baselineRuns: z.array(z.string()),
      judges: z.array(z.string()),
    }),
  ),
  judges: z.array(CalibratedJudge),
  notices: z.array(z.object({ message: SignedMessage, rule: Rule.optional() })),
  testSets: z.array(TestSetRecord).optional(),
  controls: z.array(ControlRecord).optional(),
});

const Lineage = z.object({ model: z.string(), families: z.array(z.string()) });

/** The part of a run's provenance that the report reads. */
const SignedProvenance = z.object({
  avoidAsJudge: z.array(Lineage),
  passedOver: z.array(z.object({ model: z.string(), objection: SignedMessage })),
  judges: z.array(
    Lineage.extend({
      id: z.string(),
      servedModel: z.string().nullable(),
      promptVersion: z.string(),
      simulated: z.boolean(),
    }),
  ),
});

/** A result, stored once for all the attempts that were scored alike. */
export const SignedResult = z.object({
  outcome: Outcome,
  /** The run in which the service was called. */
  answer: z.string().nullable(),
  judges: z.array(z.string()),
  metrics: z.record(z.string(), z.number().nullable()),
  scores: z.array(
    z.object({
      evaluator: z.string(),
      step: z.int(),
      deciding: z.boolean(),
      status: ScoreStatus,
      value: z.number().optional(),
      passed: z.boolean().optional(),
      judge: z.string().optional(),
      /** Only those that a rule names, to protect hidden cases. */
      classes: Classes.optional(),
    }),
  ),
});
export type SignedResult = z.infer<typeof SignedResult>;

export type SignedCase = [kind: number, text: string | null];

/** `position` is the case's index in the version that was run, which may be an earlier one. */
export type SignedAttempt = [
  testCase: number,
  position: number,
  repetition: number,
  result: number,
  answer: string | null,
  assessment: string | null,
];

const SignedCase: z.ZodType<SignedCase> = z.tuple([Index, TextDigest]);
const SignedAttempt: z.ZodType<SignedAttempt> = z.tuple([Index, Index, Index, Index, TextDigest, TextDigest]);

const SignedTestSet = z.object({
  name: z.string(),
  version: z.int(),
  adoptedJudges: z.array(z.string()),
  /** The distinct kinds of case. Tags that no rule names are left out, and so are such languages if only hidden cases have them. */
  kinds: z.array(
    z.object({
      split: Split,
      language: z.string().nullable(),
      tags: z.array(z.string()),
      metrics: z.array(z.string()),
    }),
  ),
  /** Each variant's index and kind, and the indexes of its originals. */
  variants: z.array(z.tuple([Index, z.string(), z.array(Index)])).optional(),
  cases: z.array(SignedCase),
  /** The indexes of the cases that count as one. */
  groups: z.array(z.array(Index)).optional(),
  /** The indexes of the cases that were proposed, by what proposed them and the model that wrote them. */
  origins: z
    .array(
      z.object({
        kind: z.string(),
        model: z.string().optional(),
        simulated: z.boolean().optional(),
        cases: z.array(Index),
      }),
    )
    .optional(),
  rubrics: z.array(NamedRubric).optional(),
});
export type SignedTestSet = z.infer<typeof SignedTestSet>;

const SignedRun = z.object({
  id: z.string(),
  role: z.enum(['candidate', 'baseline']),
  specHash: z.string(),
  testSet: z.string(),
  testSetVersion: z.int(),
  origin: z.string(),
  repetitions: z.int(),
  stopped: z.boolean(),
  unjudged: z.boolean(),
  current: z.boolean(),
  later: z.boolean().optional(),
  reusesVerdicts: z.boolean().optional(),
  /** Absent for version 1. */
  scoringVersion: z.int().optional(),
  /** Of a run of only the changed cases. Each result's `answer` names the run that got it. */
  carried: z.object({ from: z.string(), answers: z.int(), rescored: z.int() }).optional(),
  startedBy: z.string(),
  endedAt: Timestamp.nullable(),
  provenance: SignedProvenance,
  results: z.array(SignedResult),
  attempts: z.array(SignedAttempt),
});
export type SignedRun = z.infer<typeof SignedRun>;

/** All that is signed. It holds no text of a case, an answer or a judge, and no usage. */
export const SignedCore = z.object({
  release: z.object({
    tenant: z.string(),
    service: z.string(),
    version: z.int(),
    publishedBy: z.string(),
    publishedAt: Timestamp,
    override: z.object({ reason: z.string() }).nullable(),
    recorded: z.boolean(),
    signedAt: Timestamp,
    etterprovVersion: z.string(),
  }),
  spec: z.object({ hash: z.string(), hashed: JsonObject, written: JsonObject }),
  /** Null, like the decision, for a release that was recorded after a later one. */
  gate: z
    .object({
      rules: z.array(Rule),
      environment: z.string(),
      adoptedJudge: AdoptedJudge.optional(),
      baseline: z.enum(['exists', 'first-version', 'is-published']),
      /** Why the gate could not pass at all: the spec could no longer be run, or the controls got through. */
      obstacle: SignedMessage.optional(),
    })
    .nullable(),
  decision: SignedDecision.nullable(),
  audit: AuditHead,
  testSets: z.array(SignedTestSet),
  runs: z.array(SignedRun),
});
export type SignedCore = z.infer<typeof SignedCore>;

export const TextKind = z.enum(['case', 'answer', 'assessment']);
export type TextKind = z.infer<typeof TextKind>;

/** `list` and `row` point to a test set and its case, or to a run and its attempt. `text` is JSON. */
export const AttachedText = z.strictObject({
  kind: TextKind,
  list: Index,
  row: Index,
  salt: hex(16),
  text: z.string(),
});
export type AttachedText = z.infer<typeof AttachedText>;

/** The signature is of the manifest, which has a digest of each part of the core. */
export const EvidenceFile = z.strictObject({
  /** In a file that was fetched after the version was withdrawn. It has a signature of its own. */
  withdrawal: StatementFile.optional(),
  signature: Signature,
  manifest: z.strictObject({
    format: z.literal(EVIDENCE_FORMAT),
    method: z.literal(EVIDENCE_METHODS),
    keyId: KeyId,
    digests: z.record(z.string(), hex(32)),
  }),
  core: z.unknown(),
  texts: z.array(AttachedText),
});
export type EvidenceFile = z.infer<typeof EvidenceFile>;

export type SignedEvidence = Omit<EvidenceFile, 'core' | 'texts' | 'withdrawal'> & {
  core: SignedCore;
  withdrawal?: SignedStatement;
};
