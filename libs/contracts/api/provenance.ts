import { z } from 'zod';
import { Calibration } from '../calibration.ts';
import { JudgeParameters, Lineage } from '../models.ts';
import { JsonObject, SpecHash } from '../names.ts';
import { RunState } from '../run-states.ts';
import { CriterionResult, PanelFigures } from '../scores.ts';
import { Id, PageQuery, Reason, Timestamp } from './common.ts';
import { Counts } from './runs.ts';

const Member = Lineage.extend({
  id: z.string().describe('The same wherever the model, the served model, the prompt and the parameters are.'),
  servedModel: z.string().nullable().describe('Null for a panel, and for calls that no model answered.'),
  promptVersion: z.string(),
  parameters: JudgeParameters,
  simulated: z.boolean(),
});

export const JudgeIdentityView = Member.extend({ members: z.array(Member).optional().describe('Of a panel.') });
export type JudgeIdentityView = z.infer<typeof JudgeIdentityView>;

/** Who judged a run, and why they were allowed to. It holds no case text, and is the same in every language. */
export const JudgeProvenance = z.object({
  run: Id,
  judged: z.boolean().describe('False for a run that was started without a judge.'),
  serviceModels: z.array(Lineage).describe('Those that the spec declares.'),
  servedModels: z.array(z.object({ requested: z.string(), served: z.string() })),
  avoidAsJudge: z.array(Lineage),
  passedOver: z.array(
    Lineage.extend({
      objection: z.object({
        code: z.string(),
        params: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
      }),
    }),
  ),
  judges: z.array(JudgeIdentityView.extend({ unscoredCases: z.int().nullable().describe('Null until the run ends.') })),
  panel: PanelFigures.optional(),
  reusedVerdicts: z
    .int()
    .optional()
    .describe('Verdicts that it took from identical questions. Absent where there are none.'),
});
export type JudgeProvenance = z.infer<typeof JudgeProvenance>;

const CalibrationToday = Calibration.describe('As it stands today. A decision keeps what it was then.');

const Prompt = z.object({ instructions: z.string(), schema: JsonObject });

export const RunProvenanceView = JudgeProvenance.extend({
  passedOver: z.array(Lineage.extend({ reason: Reason })),
  judges: z.array(JudgeProvenance.shape.judges.element.extend({ calibration: CalibrationToday })),
  prompts: z
    .array(Prompt.extend({ version: z.string() }))
    .describe('With every part. A verdict is sent only the parts that its case calls for.'),
}).meta({ id: 'RunProvenance' });
export type RunProvenanceView = z.infer<typeof RunProvenanceView>;

export const ExchangeView = z.object({
  step: z.int(),
  evaluators: z.array(z.string()).describe('Those that the judge was asked about.'),
  judge: JudgeIdentityView.nullable().describe('Null where the run stopped before it replied.'),
  digest: z.string().describe('Of what was sent, taken when it was.'),
  sent: Prompt.extend({ message: z.string() })
    .nullable()
    .describe('The same for every try. Null where what is stored no longer gives that digest.'),
  tries: z.array(
    z.object({
      model: z.string(),
      servedModel: z.string().nullable(),
      reply: z.string().nullable().describe('Exactly as it came. Null where none came.'),
      reasoning: z.string().optional(),
      reusedFrom: Id.optional().describe('The run in which the judge gave this reply, where it was not asked again.'),
      problem: Reason.nullable().describe('Why it gave no verdict.'),
      criteria: z.array(CriterionResult).describe('What was read from the reply.'),
    }),
  ),
});
export type ExchangeView = z.infer<typeof ExchangeView>;

export const VerdictsView = z
  .object({
    texts: z.enum(['shown', 'hidden', 'erased']).describe('Holdout texts are hidden without view-holdout.'),
    hearings: z.array(ExchangeView).describe('One for each time that a step was put to a judge or a panel.'),
  })
  .meta({ id: 'Verdicts' });
export type VerdictsView = z.infer<typeof VerdictsView>;

export const RelianceQuery = PageQuery.extend({ cursor: Id.optional() });
export type RelianceQuery = z.input<typeof RelianceQuery>;

export const JudgeReliance = z
  .object({
    judge: JudgeIdentityView.extend({ calibration: CalibrationToday }),
    releases: z
      .array(
        z.object({
          service: z.string(),
          version: z.int(),
          overridden: z.boolean(),
          withdrawn: z.boolean(),
          publishedBy: z.string(),
          publishedAt: Timestamp,
        }),
      )
      .describe('Every version whose decision read one of its runs, newest first.'),
    items: z
      .array(
        z.object({
          id: Id,
          service: z.string(),
          specHash: SpecHash,
          testSet: z.string(),
          state: RunState,
          counts: Counts,
          onPanel: z.boolean().describe('It judged as one member of a panel.'),
          createdAt: Timestamp,
        }),
      )
      .describe('The runs that it judged, newest first.'),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: 'JudgeReliance' });
export type JudgeReliance = z.infer<typeof JudgeReliance>;
