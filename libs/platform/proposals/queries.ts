import type { Case, Origin, ProposalCounts, ProposalDecision, ProposalView } from '#contracts';
import type { Transaction } from '#database';
import { type Caller, may } from '../access/index.ts';
import { LOCKED_QUESTIONS } from '../test-sets/index.ts';

/** All of a proposal's texts. */
export interface ProposalBody {
  case: Case;
  /** To show beside it. */
  passage?: string;
  original?: Case;
  liveAnswer?: ProposalView['liveAnswer'];
}

export interface ProposalRow {
  id: string;
  seq: string;
  decision: ProposalDecision;
  needsEdit: boolean;
  revision: number;
  /** Shown also to those without `view-holdout`. */
  isOpen: boolean;
  body: ProposalBody;
  createdAt: Date;
}

/** A question that an editor typed does not count, or hiding it would confirm a guess at a locked case. */
const OPEN = `(split = 'open' AND NOT EXISTS (
  SELECT FROM ${LOCKED_QUESTIONS} WHERE locked.test_set = proposals.test_set AND locked.question = ANY(ties)))`;

export const COLUMNS = `id, seq, decision, needs_edit AS "needsEdit", revision, ${OPEN} AS "isOpen", body,
  created_at AS "createdAt"`;

export const COUNTS = `count(*) FILTER (WHERE decision = 'waiting')::int AS waiting,
  count(*) FILTER (WHERE decision = 'accepted')::int AS accepted,
  count(*) FILTER (WHERE decision = 'rejected')::int AS rejected`;

/** An SQL condition on a row of `proposals`: the caller may see it. */
export function shown(caller: Caller): string {
  return `${may(caller, 'view-holdout') ? 'true' : OPEN} AND ${may(caller, 'view-live') ? 'true' : 'live_answer IS NULL'}`;
}

/** SQL by which other features read the proposals that a caller may see. */
export function proposalsShownTo(caller: Caller): string {
  return `(SELECT seq, test_set, ${OPEN} AS open, live_answer IS NOT NULL AS live, body FROM proposals WHERE ${shown(caller)}) AS proposed`;
}

export function countProposals(transaction: Transaction, caller: Caller, testSet: string): Promise<ProposalCounts> {
  return transaction.one(`SELECT ${COUNTS} FROM proposals WHERE test_set = $1 AND ${shown(caller)}`, [testSet]);
}

export function proposalView({ id, body, decision, needsEdit, revision, createdAt }: ProposalRow): ProposalView {
  return { id, ...body, decision, needsEdit, revision, createdAt: createdAt.toISOString() };
}

export function hasHiddenProposals(transaction: Transaction): Promise<boolean> {
  return transaction.has(`SELECT FROM proposals WHERE NOT ${OPEN} LIMIT 1`);
}

/** The cases with this kind of origin that are not rejected, hidden ones too. */
export async function proposedFrom(
  transaction: Transaction,
  testSet: string,
  kind: Origin['kind'],
): Promise<{ testCase: Case; isOpen: boolean }[]> {
  const rows = await transaction.rows<Pick<ProposalRow, 'body' | 'isOpen'>>(
    `SELECT body, ${OPEN} AS "isOpen" FROM proposals WHERE test_set = $1 AND decision <> 'rejected' ORDER BY seq`,
    [testSet],
  );
  return rows.flatMap(({ body, isOpen }) => (body.case.origin?.kind === kind ? { testCase: body.case, isOpen } : []));
}

export function waitingFromLive(transaction: Transaction, testSet: string): Promise<number> {
  return transaction.value(
    `SELECT count(*)::int FROM proposals WHERE test_set = $1 AND live_answer IS NOT NULL AND decision = 'waiting'`,
    [testSet],
  );
}
