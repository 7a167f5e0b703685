import type { Outcome, Score, SignedResult } from '#contracts';
import type { Transaction } from '#database';
import { ATTEMPTS, type Slot } from '../runs/index.ts';

type Scored = Pick<SignedResult, 'outcome' | 'scores'>;

const NOT_SAVED: Scored = { outcome: 'cancelled', scores: [] };

/** Of each of a run's attempts. Most score alike, so they are read in groups. */
export async function signedScores(
  transaction: Transaction,
  runId: string,
  classes: string[],
): Promise<(slot: Slot) => Scored> {
  const groups = await transaction.rows<{
    repetition: number;
    outcome: Outcome;
    scores: string | null;
    positions: number[];
  }>(
    `SELECT repetition, outcome, result->>'scores' AS scores, json_agg(position) AS positions
     FROM ${ATTEMPTS} WHERE run_id = $1 GROUP BY 1, 2, 3`,
    [runId],
  );
  const bySlot = new Map<string, Scored>();
  for (const { repetition, outcome, scores, positions } of groups) {
    const scored = {
      outcome,
      scores: (JSON.parse(scores ?? '[]') as Score[]).map((score) => signedScore(score, classes)),
    };
    for (const position of positions) bySlot.set(`${position} ${repetition}`, scored);
  }
  return ({ position, repetition }) => bySlot.get(`${position} ${repetition}`) ?? NOT_SAVED;
}

function signedScore(score: Score, classes: string[]): SignedResult['scores'][number] {
  const { evaluator, step, deciding, status, judge } = score;
  const [value, passed] = score.status === 'scored' ? [score.value, score.passed] : [];
  const named = Object.entries(score.classes ?? {}).filter(([, name]) => classes.includes(name));
  return {
    evaluator,
    step,
    deciding,
    status,
    value,
    passed,
    judge,
    ...(named.length > 0 && { classes: Object.fromEntries(named) }),
  };
}
