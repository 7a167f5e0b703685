import { z } from 'zod';
import { UsageSummary } from '../models.ts';
import { Label } from '../names.ts';
import { Cap } from '../tenant-policy.ts';
import { Id, Reason, Timestamp } from './common.ts';
import { MaxCost } from './runs.ts';
import { EstimateView } from './spending.ts';

export const TaskKind = z.enum(['drafting', 'variants']);
export type TaskKind = z.infer<typeof TaskKind>;

export const TaskState = z.enum(['running', 'completed', 'failed', 'interrupted', 'cancelled']);
export type TaskState = z.infer<typeof TaskState>;

/** Why something that a model wrote never reached the reviewer. */
export const DropCause = z.enum(['quote', 'figures', 'answerable', 'copy', 'unusable']);
export type DropCause = z.infer<typeof DropCause>;

/** What every kind of task is started with. */
export const TaskSettings = z.strictObject({
  model: Label.optional().describe('The tenant’s first that is no judge, unless one is named.'),
  maxCost: MaxCost.nullable().optional(),
});
export type TaskSettings = z.infer<typeof TaskSettings>;

const Outline = { model: z.string(), simulated: z.boolean(), calls: z.int().describe('To the model, in all.') };

export const TaskPreview = z
  .object({ ...Outline, estimate: EstimateView.optional().describe('Needs view-usage.') })
  .meta({ id: 'ProposalTaskPreview' });
export type TaskPreview = z.infer<typeof TaskPreview>;

export const TaskView = z
  .object({
    id: Id,
    kind: TaskKind,
    testSet: z.string(),
    state: TaskState,
    ...Outline,
    done: z.int().describe('The calls that are over, those that failed included.'),
    failed: z.int().describe('The calls that gave no reply, or whose reply a crash lost. None is made again.'),
    proposed: z.int(),
    dropped: z.array(z.object({ cause: DropCause, count: z.int() })),
    notes: z.array(Reason).describe('Why it stopped.'),
    usage: UsageSummary.optional(),
    maxCost: Cap.optional(),
    startedBy: z.string(),
    createdAt: Timestamp,
    endedAt: Timestamp.nullable(),
  })
  .meta({ id: 'ProposalTask' });
export type TaskView = z.infer<typeof TaskView>;

export const TaskList = z.object({ items: z.array(TaskView).describe('The 20 newest, newest first.') });
export type TaskList = z.infer<typeof TaskList>;
