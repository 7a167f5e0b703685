import type { LiveDay, Metric } from '#contracts';
import type { Transaction } from '#database';
import { passRate } from '#rules';

/** For each day in UTC, and for them all. Both ends are included. */
export async function liveRates(
  transaction: Transaction,
  service: string,
  from: string,
  to: string,
): Promise<{ pass: Metric; days: LiveDay[] }> {
  const days = await transaction.rows<{
    day: string;
    passed: number;
    failed: number;
    unscored: number;
    simulated: boolean;
  }>(
    `SELECT day::text, passed, failed, unscored, simulated FROM live_days
     WHERE service = $1 AND day BETWEEN $2 AND $3 ORDER BY day`,
    [service, from, to],
  );
  const rateOf = (counted: typeof days): Metric => {
    const sum = (outcome: 'passed' | 'failed' | 'unscored'): number =>
      counted.reduce((all, day) => all + day[outcome], 0);
    const n = sum('passed') + sum('failed');
    return { ...passRate(sum('passed'), n), n, missing: sum('unscored') };
  };
  return {
    pass: rateOf(days),
    days: days.map((each) => ({ day: each.day, pass: rateOf([each]), simulated: each.simulated })),
  };
}
