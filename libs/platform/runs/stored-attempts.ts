import type {
  Answer,
  CriterionResult,
  Found,
  JudgeExchange,
  MetricValues,
  Outcome,
  Score,
  ToolEvent,
  TroubleCause,
} from '#contracts';
import type { Transaction } from '#database';
import type { Message, MessageCode } from '#i18n';
import { type Ledger, metricValuesOf, outcomeOf, type PackedReply, packExchange, unpackExchange } from '#rules';
import type { Usage } from './entities.ts';

/** One of a run's planned attempts. */
export interface Slot {
  position: number;
  repetition: number;
}

/** A row of `answers`. It is saved before it is judged. Its body is null for an attempt that has only been started. */
export interface SavedAnswer {
  answers: Answer[];
  trace: TracedPhase[];
  /** Where a credential was redacted: what the built-in checks made of the answers before that. */
  scores?: Score[];
  /** Of the rules that it was read by. Absent for version 1. */
  scoringVersion?: number;
}

export interface TracedPhase {
  /** Absent for a step. */
  phase?: 'setup' | 'cleanup';
  ms: number;
  /** How much of that was our own queueing. */
  waitedMs?: number;
  calls?: TracedCall[];
  /** Of a step that failed. Those of the others are in their answers. */
  tools?: ToolEvent[];
  error?: Message;
}

export type TracedCall = Ledger[number] & { servedModel?: string; ms?: number };

/** What follows from an attempt's scores. */
export interface Summary {
  outcome: Outcome;
  /** The ids of the judges whose verdicts it holds, with spaces between. */
  judges: string;
  metrics: MetricValues;
  /** A panel's members disagreed on one of them. */
  disputed: boolean;
  /** One of them has yet to be delivered. */
  pending: boolean;
}

/**
 * A row of `attempts`. It holds no text of the case, the service or the judge. Its `scored_in` names the run that holds
 * its row in `attempt_texts`.
 */
export interface StoredAttempt extends Slot, Summary {
  /** The run that holds its row in `answers`: this one, or one that it is derived from. */
  invokedIn: string | null;
  result: AttemptResult;
}

export interface AttemptResult {
  /** Without their texts. One that has a reason here was set aside after its texts were saved. */
  scores?: Score[];
  error?: MessageCode;
  /** Why a verdict that was asked for is missing. */
  cause?: TroubleCause;
  servedModels?: string[];
  usage?: Usage;
  answerMs?: number;
  scoringMs?: number;
}

/** A row of `attempt_texts`. */
export interface AttemptTexts {
  /** In the order of the result's scores. */
  scores?: ScoreTexts[];
  error?: Message;
  /** How far an attempt got that errored or was cancelled. */
  unfinished?: SavedAnswer;
}

interface ScoreTexts {
  reason?: Message;
  found?: Found;
  criteria?: CriterionResult[];
  /** Scores that were settled together share one. The first holds it, and the others hold that score's index. */
  hearing?: JudgeExchange<PackedReply> | number;
}

/** How long the service itself took over each step. */
export function stepTimes(trace: TracedPhase[]): number[] {
  return trace.flatMap(({ phase, ms, waitedMs = 0 }) => (phase ? [] : Math.max(0, ms - waitedMs)));
}

export function summaryOf(scores: Score[]): Summary {
  const judges = new Set(scores.flatMap(({ judge, status }) => (judge && status === 'scored' ? judge : [])));
  const disputed = scores.some((score) => score.disputed);
  const pending = scores.some(({ status }) => status === 'pending');
  return {
    outcome: outcomeOf(scores),
    judges: [...judges].join(' '),
    metrics: metricValuesOf(scores),
    disputed,
    pending,
  };
}

export function withoutTexts(scores: Score[]): Score[] {
  return scores.map((score) => ({
    ...score,
    reason: undefined,
    found: undefined,
    criteria: undefined,
    hearing: undefined,
  }));
}

export function textsOf(scores: Score[]): ScoreTexts[] {
  return scores.map(({ reason, found, criteria, hearing }, index) => {
    if (!hearing) return { reason, found, criteria };
    const sharing = scores.filter((score) => score.hearing === hearing);
    const first = scores.findIndex((score) => score.hearing === hearing);
    return { reason, criteria, hearing: first < index ? first : packExchange(hearing, criteriaOf(sharing)) };
  });
}

export function withTexts(result: AttemptResult, texts: AttemptTexts | null): Score[] {
  const hearings = hearingsIn(texts);
  return withGrounds(result, texts).map((score, index) => {
    const hearing = texts?.scores?.[index]?.hearing;
    return { ...score, hearing: hearings[typeof hearing === 'number' ? hearing : index] };
  });
}

/** As `withTexts`, without the exchanges with the judge, which are costly to unpack. */
export function withGrounds({ scores = [] }: AttemptResult, texts: AttemptTexts | null): Score[] {
  return scores.map((score, index) => {
    const { hearing: _hearing, ...own } = texts?.scores?.[index] ?? {};
    return score.reason ? score : { ...score, ...own };
  });
}

/** Each at the index of the first score that it settled. */
export function hearingsIn(texts: AttemptTexts | null): (JudgeExchange | undefined)[] {
  const kept = texts?.scores ?? [];
  return kept.map(({ hearing }, index) => {
    if (typeof hearing !== 'object') return undefined;
    return unpackExchange(
      hearing,
      criteriaOf(kept.filter((each) => each.hearing === hearing || each.hearing === index)),
    );
  });
}

function criteriaOf(scores: { criteria?: CriterionResult[] }[]): CriterionResult[] {
  return scores.flatMap(({ criteria = [] }) => criteria);
}

/** Only for a run that is closing. */
export async function rewriteAttempts(
  transaction: Transaction,
  runId: string,
  attempts: Omit<StoredAttempt, 'invokedIn'>[],
): Promise<void> {
  await transaction.rows(
    `UPDATE attempts SET outcome = new.outcome, judges = new.judges, metrics = new.metrics, result = new.result,
       disputed = new.disputed, pending = new.pending
     FROM json_to_recordset($2) AS new (position int, repetition int, outcome text, judges text, metrics jsonb, result json,
       disputed boolean, pending boolean)
     WHERE (run_id, attempts.position, attempts.repetition) = ($1, new.position, new.repetition)`,
    [runId, JSON.stringify(attempts)],
  );
}
