import type { Interval } from '#contracts';
import { CONFIDENCE, requireCount, tailOf } from './arguments.ts';
import { normalQuantile } from './distributions.ts';
import { passRate } from './means.ts';
import { mixture, orElse } from './mixture.ts';

/** Cases counted by a person's verdict (rows) and the judge's (columns). */
export type AgreementTable = readonly [
  readonly [bothPass: number, onlyPersonPasses: number],
  readonly [onlyJudgePasses: number, bothFail: number],
];

type Cells = [a: number, b: number, c: number, d: number];

/** Cohen's kappa. It has no estimate where both gave every case the same one verdict. */
export function kappa(table: AgreementTable, confidence = CONFIDENCE): Interval {
  const [a, b, c, d] = cellsOf(table);
  const z = -normalQuantile(tailOf(confidence));
  if (a + b + c + d === 0) return { estimate: null, lower: -1, upper: 1 };

  // Without the added cases, perfect agreement on a handful would show no uncertainty.
  const worse = kappaOf([a, b + 1, c + 1, d]);
  const better = kappaOf([a + 1, b, c, d + 1]);
  const oneVerdict = b + c === 0 && a * d === 0;
  return {
    estimate: oneVerdict ? null : kappaOf([a, b, c, d]).value,
    lower: Math.max(-1, worse.value - z * worse.standardError),
    upper: Math.min(1, better.value + z * better.standardError),
  };
}

/** The pass rate that people would have given all `judged` cases, from their verdicts on a random sample of them. */
export function correctedPassRate(
  table: AgreementTable,
  judgePasses: number,
  judged: number,
  confidence = CONFIDENCE,
): Interval {
  const [a, b, c, d] = cellsOf(table);
  requireCount('judged', judged);
  requireCount('judgePasses', judgePasses, judged);
  requireCount('the labelled cases that the judge passed', a + c, judgePasses);
  requireCount('the labelled cases that the judge failed', b + d, judged - judgePasses);
  const byJudge = passRate(judgePasses, judged, confidence);
  if (byJudge.estimate === null) return byJudge;

  // Where people have labelled none of the judge's passes or fails, its own verdict stands in.
  return mixture(
    orElse(byJudge, 0),
    orElse(passRate(a, a + c, confidence), 1),
    orElse(passRate(b, b + d, confidence), 0),
  );
}

function cellsOf([[a, b], [c, d]]: AgreementTable): Cells {
  const cells: Cells = [a, b, c, d];
  for (const cell of cells) requireCount('a count in the table', cell);
  return cells;
}

/** With the usual large-sample standard error. */
function kappaOf([a, b, c, d]: Cells): { value: number; standardError: number } {
  const n = a + b + c + d;
  const person = (a + b) / n;
  const judge = (a + c) / n;
  const chanceDisagreement = person * (1 - judge) + judge * (1 - person);
  const shortfall = (b + c) / n / chanceDisagreement;

  const agreeing = a * (1 - (person + judge) * shortfall) ** 2 + d * (1 - (2 - person - judge) * shortfall) ** 2;
  const disagreeing = shortfall ** 2 * (b * (1 + judge - person) ** 2 + c * (1 + person - judge) ** 2);
  const centre = 1 - shortfall * (2 - chanceDisagreement);
  const variance = Math.max(0, (agreeing + disagreeing) / n - centre ** 2) / n;
  return { value: 1 - shortfall, standardError: Math.sqrt(variance) / chanceDisagreement };
}
