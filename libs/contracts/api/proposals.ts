import { z } from 'zod';
import { JsonObject } from '../names.ts';
import { BasedOn, Id, Timestamp } from './common.ts';
import { CaseView, NumberQuery, TestSetVersionView } from './test-sets.ts';

export const ProposalDecision = z.enum(['waiting', 'accepted', 'rejected']);
export type ProposalDecision = z.infer<typeof ProposalDecision>;

export const ProposalView = z
  .object({
    id: Id,
    case: CaseView,
    passage: z.string().optional().describe('The text that it was drafted from.'),
    original: CaseView.optional().describe('The case that it is a variant of.'),
    liveAnswer: z
      .object({ service: z.string(), key: Id })
      .optional()
      .describe('The failed or unhelpful answer that it was made from. Such a proposal needs view-live.'),
    decision: ProposalDecision.describe('It can be changed until the decisions are saved.'),
    needsEdit: z.boolean().describe('It cannot be accepted until someone has edited it.'),
    revision: z.int().describe('How many times it has been edited.'),
    createdAt: Timestamp,
  })
  .meta({ id: 'Proposal' });
export type ProposalView = z.infer<typeof ProposalView>;

export const ProposalCounts = z
  .object({ waiting: z.int(), accepted: z.int(), rejected: z.int() })
  .meta({ id: 'ProposalCounts', description: 'Of the proposals that you may see.' });
export type ProposalCounts = z.infer<typeof ProposalCounts>;

export const ProposalQuery = NumberQuery.extend({ decision: ProposalDecision.optional() });
export type ProposalQuery = z.input<typeof ProposalQuery>;

export const ProposalList = z
  .object({ counts: ProposalCounts, items: z.array(ProposalView), nextCursor: z.string().nullable() })
  .meta({ id: 'ProposalList' });
export type ProposalList = z.infer<typeof ProposalList>;

export const ProposedTestSets = z
  .object({ items: z.array(z.object({ testSet: z.string(), counts: ProposalCounts })) })
  .meta({ id: 'ProposedTestSets' });
export type ProposedTestSets = z.infer<typeof ProposedTestSets>;

export const ProposalChange = z.strictObject({
  decision: ProposalDecision,
  case: JsonObject.optional().describe('Written as in a file. It replaces the proposed case, and keeps its origin.'),
  basedOn: BasedOn.describe('The revision that was read. Refused with 409 if it has been edited since.'),
});
export type ProposalChange = z.infer<typeof ProposalChange>;

export const ProposalDecisions = z.strictObject({
  decision: ProposalDecision,
  proposals: z
    .union([z.array(Id).min(1).max(1000), z.literal('waiting')])
    .describe('Their ids, or all that are waiting. Accepting all leaves those that need an edit.'),
});
export type ProposalDecisions = z.infer<typeof ProposalDecisions>;

export const SavedProposals = z
  .object({
    accepted: z.int(),
    rejected: z.int(),
    version: TestSetVersionView.nullable().describe('The one that holds the accepted cases. Null if there were none.'),
  })
  .meta({ id: 'SavedProposals' });
export type SavedProposals = z.infer<typeof SavedProposals>;
