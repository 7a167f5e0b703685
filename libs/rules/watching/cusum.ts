/** The fall that the test is tuned to multiplies the odds of failing by this. From a bar of 90%, it is a fall to 80%. */
const FALL = 2.25;

/** Sets the limit so that a service exactly at its bar goes some 300,000 answers between false alarms, whatever the bar. */
const PATIENCE = 200_000;

/** Under a bar of 100%, one failure is an alarm, and this many passes in a row end it. */
const PASSES_TO_RECOVER = 200;

/** Page's cumulative sum of the evidence that a rate is under its bar. It holds however often it is read. */
export interface Cusum {
  sum: number;
  isAtLimit: boolean;
  /** From when the sum reaches its limit until it is back at zero, so that one fall is one alarm. */
  hasFallen: boolean;
  /** These count from the last time that the sum was zero, which is the likeliest start of a fall. */
  passed: number;
  n: number;
}

export const AT_REST: Cusum = { sum: 0, isAtLimit: false, hasFallen: false, passed: 0, n: 0 };

/** Gives the function that takes in one more result. */
export function cusumFor(bar: number): (before: Cusum, passed: boolean) => Cusum {
  const { onPass, onFailure, limit } = weightsFor(bar);
  return (before, passed) => {
    const sum = Math.min(limit, before.sum + (passed ? onPass : onFailure));
    if (sum <= 0) return AT_REST;
    const isAtLimit = sum === limit;
    return {
      sum,
      isAtLimit,
      hasFallen: before.hasFallen || isAtLimit,
      passed: before.passed + Number(passed),
      n: before.n + 1,
    };
  };
}

function weightsFor(bar: number): { onPass: number; onFailure: number; limit: number } {
  if (bar === 1) return { onPass: -1, onFailure: PASSES_TO_RECOVER, limit: PASSES_TO_RECOVER };
  const onPass = -Math.log(bar + (1 - bar) * FALL);
  const onFailure = onPass + Math.log(FALL);
  const drift = bar * onPass + (1 - bar) * onFailure;
  return { onPass, onFailure, limit: Math.log(1 + PATIENCE * -drift) };
}
