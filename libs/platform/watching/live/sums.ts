import type { LiveSettings } from '#contracts';
import { AT_REST, type Cusum, cusumFor } from '#rules';
import type { AlarmFacts, AlarmLine, Trouble } from '../alarms/raising.ts';
import type { LiveRow } from './stored-answers.ts';

/** Greetings and refusals often get no score. Where most answers get none, the watch no longer sees. */
const LEAST_SCORED = 0.5;

interface Sum extends Cusum {
  /** Of the first answer that it counts. */
  first?: { seq: number; at: string };
  simulated?: boolean;
}

export interface Sums {
  /** The version and the demands that they were counted under. With others, they begin anew. */
  basis: string;
  passed: Sum;
  scored: Sum;
}

type Scored = Pick<LiveRow, 'seq' | 'at' | 'outcome' | 'simulated'>;

interface Basis {
  live: LiveSettings;
  version?: number;
  rubrics: string[];
  /** When the version took over from another, whose answers may still be waiting. */
  since: Date | null;
}

/** Takes newly scored answers into the two sums, in the order that they came, and raises and ends their alarms. */
export async function addToSums(
  line: AlarmLine,
  before: Sums | null,
  all: Scored[],
  { live, version, rubrics, since }: Basis,
): Promise<Sums> {
  const answers = all.filter(({ at }) => !since || at >= since);
  const basis = JSON.stringify([version, live.min, live.expected, rubrics]);
  await line.end(({ subject }) => subject === 'silent' || (before?.basis !== basis && subject !== 'stalled'));
  const sums = before?.basis === basis ? before : { passed: AT_REST, scored: AT_REST };

  const passed = await follow(
    line,
    sums.passed,
    answers.filter(({ outcome }) => outcome !== 'unscored'),
    {
      kind: 'live-fell',
      outcome: 'failed',
      bar: live.min,
      factsOf: ({ passed, n }) => ({ version, rate: { was: live.min, now: passed / n, n } }),
    },
  );
  const scored = await follow(line, sums.scored, answers, {
    kind: 'could-not-run',
    outcome: 'unscored',
    bar: LEAST_SCORED,
    factsOf: ({ passed, n }) => ({
      version,
      reasons: [{ code: 'watch.obstacle.unscored', params: { missing: n - passed, total: n } }],
    }),
  });
  return { basis, passed, scored };
}

interface Measure {
  kind: Trouble['kind'];
  /** What counts against the bar. */
  outcome: 'failed' | 'unscored';
  bar: number;
  factsOf(sum: Cusum): AlarmFacts;
}

async function follow(line: AlarmLine, start: Sum, answers: Scored[], measure: Measure): Promise<Sum> {
  const { kind, outcome, bar } = measure;
  const add = cusumFor(bar);
  let sum = start;
  let trouble: Trouble | undefined;
  for (const answer of answers) {
    // Made-up answers must not talk a real fall down.
    if (answer.simulated && sum.n > 0 && !sum.simulated) continue;
    const [before, next] = [sum, add(sum, answer.outcome !== outcome)];
    const first = before.first ?? { seq: Number(answer.seq), at: answer.at.toISOString() };
    sum = next.n === 0 ? next : { ...next, first, simulated: before.simulated || answer.simulated };
    // Its figures stop where the sum is last at its limit, so that a recovery does not water them down.
    if (next.isAtLimit) {
      const facts = {
        ...measure.factsOf(sum),
        simulated: sum.simulated,
        answers: { outcome, from: first.seq, to: Number(answer.seq) },
      };
      trouble = { kind, subject: outcome, since: new Date(first.at), facts };
    }
    if (before.hasFallen && !sum.hasFallen) {
      if (trouble) await line.raise(trouble);
      await line.end(({ subject }) => subject === outcome);
      trouble = undefined;
    }
  }
  if (trouble) await line.raise(trouble);
  return sum;
}
