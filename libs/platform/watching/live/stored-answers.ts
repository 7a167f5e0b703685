import type { LiveAnswerView, LiveOutcome, Score } from '#contracts';
import type { Transaction } from '#database';
import type { LiveExchange } from '#rules';
import type { Caller } from '../../access/index.ts';
import type { JudgeIdentity } from '../../judging/index.ts';
import { eraseProposalsFrom } from '../../proposals/index.ts';
import { scoreView } from '../../runs/index.ts';
import { lockWatch } from '../queries.ts';

/** While an answer waits, these are the scores that were given before it was masked. */
export interface LiveScoring {
  scores: Score[];
  identities: JudgeIdentity[];
}

export interface LiveRow {
  key: string;
  seq: string;
  at: Date;
  outcome: LiveOutcome;
  helpful: boolean | null;
  simulated: boolean;
  /** It asks what a holdout case asks, and is hidden as that is. */
  isLocked: boolean;
  exchange: LiveExchange;
  comment: string | null;
  scoring: LiveScoring | null;
}

/** A condition on `live_answers`. It holds between the sweeps too. */
const IN_TIME = 'at > now() - make_interval(days => (SELECT days FROM watches WHERE service = live_answers.service))';

/** The answers of the service in `$1` that still have their texts. */
export const KEPT_ANSWERS = `SELECT key, seq, at, outcome, helpful, simulated, is_locked AS "isLocked", exchange, comment, scoring
  FROM live_answers WHERE service = $1 AND exchange IS NOT NULL AND ${IN_TIME}`;

/** SQL by which a search reads every text of the live answers. */
export const LIVE_TEXTS = `(SELECT seq, service, key, is_locked, json_build_array(exchange, comment, scoring) AS body FROM live_answers) AS live`;

export function hasLiveTexts(transaction: Transaction): Promise<boolean> {
  return transaction.has('SELECT FROM live_answers WHERE exchange IS NOT NULL LIMIT 1');
}

/** The rates stay as they are. */
export async function eraseLiveAnswers(transaction: Transaction, service: string, seqs: number[]): Promise<void> {
  await lockWatch(transaction, service);
  const keys = await transaction.column<string>(
    `UPDATE live_answers SET exchange = NULL, comment = NULL, scoring = NULL,
       outcome = CASE outcome WHEN 'waiting' THEN 'not-sampled' ELSE outcome END
     WHERE seq = ANY($1) RETURNING key`,
    [seqs],
  );
  await eraseProposalsFrom(transaction, keys);
}

/** Deletes some of the answers that are past their time, and says whether it found any. */
export async function expireLiveAnswers(transaction: Transaction): Promise<boolean> {
  const keys = await transaction.column<string>(
    `DELETE FROM live_answers WHERE key IN (
       SELECT key FROM watches, LATERAL (
         SELECT key FROM live_answers WHERE service = watches.service AND at <= now() - make_interval(days => days)
         LIMIT 1000 FOR UPDATE SKIP LOCKED) AS due
       LIMIT 1000) RETURNING key`,
  );
  if (keys.length === 0) return false;
  transaction.erasesTexts = true;
  await eraseProposalsFrom(transaction, keys);
  return true;
}

export function liveAnswerView(caller: Caller, row: LiveRow): LiveAnswerView {
  const { key, outcome, helpful, comment, simulated } = row;
  const { id, input, answer, model } = row.exchange;
  const { scores = [], identities = [] } = (outcome !== 'waiting' && row.scoring) || {};
  return {
    key,
    id,
    at: row.at.toISOString(),
    input,
    output: answer.text ?? '',
    sources: answer.sources,
    model,
    feedback: helpful === null ? undefined : { helpful, comment: comment ?? undefined },
    outcome,
    scores: scores.map((score) => scoreView(caller, { identities }, score)),
    simulated,
  };
}
