import { z } from 'zod';
import { LANGUAGES } from '#i18n';
import { Metrics } from '../metrics.ts';
import { Currency, Lineage, UsageSummary } from '../models.ts';
import { Branch, Label, Name, SpecHash } from '../names.ts';
import { RubricVersion } from '../rubrics.ts';
import { RunState } from '../run-states.ts';
import { Cap } from '../tenant-policy.ts';
import { PanelFigures } from '../scores.ts';
import { TroubleView } from '../trouble.ts';
import { Id, PageQuery, QueryFlag, Reason, Timestamp } from './common.ts';
import { LateScoresView } from './late-scores.ts';
import { RevisedEstimate } from './spending.ts';

export const MaxCost = z.strictObject({
  amount: Cap.shape.amount.positive(),
  currency: Currency.optional().describe("That of the models' prices by default."),
});
export type MaxCost = z.infer<typeof MaxCost>;

export const Panel = z.array(Label).min(3).max(7);

export const JudgeOrPanel = z.union([Label, Panel.describe('A panel, which decides by majority.')]);

/** The attempts at once that a run begins with, and that anything is expected to take without being asked. */
export const USUAL_CONCURRENCY = 8;

export const RunSettings = z.strictObject({
  specHash: SpecHash.optional().describe('The draft, unless a hash is named.'),
  repetitions: z.int().min(1).default(1),
  concurrency: z
    .int()
    .min(1)
    .optional()
    .describe(
      'A fixed number of attempts at once. Without it, the run finds what the service and the judges can take.',
    ),
  environment: Name.optional(),
  branch: Branch.optional(),
  judge: z
    .union([z.boolean(), ...JudgeOrPanel.options])
    .default(true)
    .describe(
      'True picks one, a name picks that one, and a list makes a panel. Any but the usual pick needs manage-gates. False runs the other checks, and leaves judged cases unscored.',
    ),
  stopEarly: z
    .boolean()
    .default(false)
    .describe('Stops once a blocking rule of the gate can no longer plausibly pass.'),
  onlyChanged: z
    .boolean()
    .optional()
    .describe(
      "Carries over the answers of this spec's newest completed run, and calls the service only for cases that ask something new. It runs whole test sets, with that run's repetitions.",
    ),
  maxCost: MaxCost.nullish().describe(
    'Needs view-usage. One cap for all the runs that are started together. A derived run counts what its parents spent, and keeps their cap unless this is another or null.',
  ),
  idempotencyKey: Label.optional().describe(
    'The same key gives what it started before, or 409 if the request differs. The Idempotency-Key header does the same.',
  ),
  language: z.enum(LANGUAGES).optional().describe("For the judge's explanations. The request's language by default."),
});

export const TestSetChoice = z.strictObject({
  testSet: Name,
  cases: z.array(Label).min(1).optional().describe('Ids of the cases to run. All by default.'),
  except: z.array(Label).min(1).optional().describe('Ids of cases to leave out.'),
  failedIn: Id.optional().describe('Runs the cases that failed in that run, beside any that are named.'),
});
export type TestSetChoice = z.infer<typeof TestSetChoice>;

export const NewRun = RunSettings.extend(TestSetChoice.shape);
export type NewRun = z.input<typeof NewRun>;

export const Derivation = z.enum(['resume', 'retry-errors', 'judge-again', 'score-again']);
export type Derivation = z.infer<typeof Derivation>;

/** These read a completed run's saved answers, call no service, and leave the run free to be continued. */
export const REREADINGS: readonly Derivation[] = ['judge-again', 'score-again'];

export function rereads(derivation: { mode: Derivation } | null | undefined): boolean {
  return REREADINGS.some((mode) => mode === derivation?.mode);
}

export const NewDerivedRun = RunSettings.pick({ concurrency: true, maxCost: true, idempotencyKey: true })
  .extend({
    mode: Derivation.describe(
      'resume fills in what is missing. retry-errors also asks again where the service gave no answer. judge-again has the saved answers of a completed run judged anew. score-again scores them by the current rules and rubrics, where older ones were used.',
    ),
    judge: JudgeOrPanel.optional().describe(
      'One of the configured judges, or a panel of them. Any but the usual pick needs manage-gates.',
    ),
    cases: z
      .array(Label)
      .min(1)
      .optional()
      .describe('For judge-again: only these cases. It needs manage-gates, and no gate reads the run.'),
  })
  .refine(({ mode, cases }) => !cases || mode === 'judge-again', {
    message: 'input.only-judged-again',
    path: ['cases'],
  });
export type NewDerivedRun = z.infer<typeof NewDerivedRun>;

export const SeriesKind = z.enum(['optimisation', 'matrix', 'watch']);
export type SeriesKind = z.infer<typeof SeriesKind>;

export const RunQuery = PageQuery.extend({
  cursor: Id.optional(),
  service: Name.optional(),
  testSet: Name.optional(),
  specHash: SpecHash.optional(),
  state: RunState.optional(),
  branch: Branch.optional(),
  mainOnly: QueryFlag.optional().describe('Leaves out the runs of branches.'),
});
export type RunQuery = z.input<typeof RunQuery>;

export const Counts = z.object({
  total: z.int().describe('Planned attempts. The others add up to this once the run is final.'),
  passed: z.int(),
  failed: z.int(),
  unscored: z.int(),
  errored: z.int(),
  cancelled: z.int(),
});
export type Counts = z.infer<typeof Counts>;

export const JudgeView = Lineage.extend({
  servedModels: z.array(z.string()),
  promptVersion: z.string(),
  simulated: z.boolean(),
  unscoredCases: z
    .int()
    .nullable()
    .describe('Cases that it was asked about and left unscored. Null until the run ends.'),
});
export type JudgeView = z.infer<typeof JudgeView>;

const MetricGroupView = z.object({
  by: z.enum(['tag', 'language', 'split']),
  value: z.string(),
  cases: z.int(),
  metrics: Metrics,
});

export const SourceFailures = z
  .object({
    notFound: z.int().describe('The service did not retrieve a source that the case expects.'),
    misused: z.int().describe('It had the source and still answered wrongly, or said what its passages do not.'),
  })
  .describe('Failed attempts, by where they went wrong. Absent for a run that holds no answer against its sources.');
export type SourceFailures = z.infer<typeof SourceFailures>;

/** Stands for the class of an answer that names none of the test set's. */
export const OTHER_CLASS = '(other)';

export const Confusion = z
  .array(z.object({ label: z.string(), answered: z.string(), attempts: z.int() }))
  .describe(`The cells that are not empty. An answer that names none of the classes counts as ${OTHER_CLASS}.`);
export type Confusion = z.infer<typeof Confusion>;

export const Carried = z.object({
  from: Id.describe('The run that it carried them over from.'),
  answers: z.int().describe('Attempts for which the service was not called.'),
  rescored: z.int().describe('Those of them that are scored anew. The others keep their scores.'),
});
export type Carried = z.infer<typeof Carried>;

export const RunSummary = z
  .object({
    id: Id,
    evaluation: Id,
    service: z.string(),
    specHash: SpecHash,
    testSet: z.string(),
    wholeTestSet: z.boolean(),
    branch: z.string().optional().describe('A run of a branch gives no pass to the main line.'),
    environment: z.string(),
    repetitions: z.int(),
    concurrency: z.int().nullable().describe('Null where the run finds its own pace.'),
    language: z.enum(LANGUAGES),
    stopEarly: z.boolean(),
    judged: z.boolean().describe('False for a run that was started without a judge.'),
    namedJudge: z
      .string()
      .nullable()
      .describe('The judge or panel that was asked for, if it was not left to the usual pick.'),
    derived: z.object({ from: Id, mode: Derivation }).nullable(),
    carried: Carried.nullable().describe(
      'For a run that was started with onlyChanged, and had an earlier one to build on.',
    ),
    confirms: Id.nullable().describe('The run that passed, where the gate started this one to confirm it.'),
    confirmedBy: Id.nullable().describe('The run that the gate started to confirm this one. Wait for that too.'),
    continuedBy: Id.nullable().describe('The run that resumed or retried it. Go on from that one.'),
    partOf: z
      .object({ kind: SeriesKind, id: Id })
      .optional()
      .describe('The optimisation, matrix or watch that started it.'),
    state: RunState,
    queuePlace: z
      .int()
      .nullable()
      .describe("While it is queued: its evaluation's place among the tenant's own, from 1."),
    stop: Reason.nullable().describe('Why it ended, or is about to end, before it was complete.'),
    trouble: z
      .array(TroubleView)
      .describe(
        'While it runs: what keeps it from getting results just now. Once it has ended: why attempts got none, the commonest cause first.',
      ),
    notices: z
      .array(Reason)
      .describe(
        'That the provider served another model than in the runs before, that failed cases could not be run again, or why nothing was carried over.',
      ),
    lateScores: LateScoresView.nullable().describe('Null unless it waits, or has waited, for scores.'),
    counts: Counts,
    metrics: Metrics.describe('Empty until the run ends, and for one that was stopped early.'),
    sourceFailures: SourceFailures.optional(),
    rubrics: z.array(RubricVersion).describe('Those that its test set uses, as they were when it started.'),
    hasOlderRubrics: z
      .boolean()
      .describe('One of them has changed since, so it gives no pass until it is scored again.'),
    judges: z.array(JudgeView),
    panel: PanelFigures.optional().describe('For a run that a panel judged, once it has ended.'),
    reusedVerdicts: z.int().describe('Verdicts that it took from identical questions, instead of asking the judge.'),
    judgesPassedOver: z.array(z.object({ model: z.string(), reason: Reason })),
    avoidAsJudge: z.array(Lineage),
    usage: z
      .object({ answers: UsageSummary, judges: UsageSummary, total: UsageSummary })
      .optional()
      .describe('Only with view-usage. A derived run includes what its parents spent.'),
    maxCost: Cap.optional().describe('Only with view-usage, and for a run that has a cap.'),
    revisedEstimate: RevisedEstimate.optional().describe(
      'Only with view-usage, while it runs, once a few attempts are done.',
    ),
    timings: z.object({
      queueMs: z.number().nullable(),
      runMs: z.number().nullable(),
      answerMs: z.number().describe('Summed over the attempts that this run made.'),
      scoringMs: z.number(),
    }),
    provenance: z.object({
      etterprovVersion: z.string(),
      scoringVersion: z.int().describe('Of the rules that turned its answers into scores.'),
      applicationVersion: z.string().nullable(),
      dataVersion: z.string().nullable(),
      testSetVersion: z.int(),
      servedModels: z.array(z.string()),
      replaySafe: z.boolean(),
    }),
    startedBy: z.string(),
    createdAt: Timestamp,
    startedAt: Timestamp.nullable(),
    endedAt: Timestamp.nullable(),
    textsErasedAt: Timestamp.nullable().describe('When its answers, verdict texts and traces were erased.'),
  })
  .meta({ id: 'RunSummary' });
export type RunSummary = z.infer<typeof RunSummary>;

export const RunView = RunSummary.extend({
  metricGroups: z.array(MetricGroupView),
  confusion: Confusion.optional(),
}).meta({ id: 'Run' });
export type RunView = z.infer<typeof RunView>;
