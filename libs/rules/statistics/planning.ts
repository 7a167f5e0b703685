import { CONFIDENCE, requireChance, requireCount, requireWithin, tailOf } from './arguments.ts';
import { normalQuantile } from './distributions.ts';
import { passRate } from './means.ts';

const POWER = 0.8;

/** The fewest cases with which a perfect run clears the threshold. */
export function minimumCases(threshold: number, confidence = CONFIDENCE): { cases: number } {
  requireChance('threshold', threshold);
  return { cases: Math.ceil(Math.log(tailOf(confidence)) / Math.log(threshold)) };
}

/** About how many cases a service with this true pass rate needs. Null unless the rate is above the threshold. */
export function casesForThreshold(
  rate: number,
  threshold: number,
  confidence = CONFIDENCE,
  power = POWER,
): { cases: number | null } {
  requireWithin('rate', rate, 0, 1);
  requireWithin('threshold', threshold, 0, 1);
  const [zConfidence, zPower] = zScores(confidence, power);
  if (rate <= threshold) return { cases: null };
  if (rate === 1) return minimumCases(threshold, confidence);

  const gap = rate - threshold;
  const spread = zConfidence * Math.sqrt(threshold * (1 - threshold)) + zPower * Math.sqrt(rate * (1 - rate));
  return { cases: Math.ceil((spread / gap) ** 2 + 2 / gap) };
}

/**
 * About how many cases show that a candidate is no more than `margin` worse. `variance` is that of the cases'
 * differences, and `difference` their true mean. Null where the candidate really is that much worse.
 */
export function casesForNoRegression(
  variance: number,
  margin: number,
  difference = 0,
  confidence = CONFIDENCE,
  power = POWER,
): { cases: number | null } {
  requireWithin('variance', variance, 0, 1);
  requireWithin('margin', margin, 0, 1);
  requireWithin('difference', difference, -1, 1);
  const [zConfidence, zPower] = zScores(confidence, power);
  const gap = margin + difference;
  if (gap <= 0) return { cases: null };

  requireChance('margin + difference', gap);
  const forNoise = ((zConfidence + zPower) / gap) ** 2 * variance;
  const forUnseenBreaks = Math.log(tailOf(confidence)) / Math.log1p(-gap);
  return { cases: Math.ceil(forNoise + forUnseenBreaks) };
}

/** As `casesForNoRegression`, where each of several kinds must come within the margin on both sides. */
export function groupsForParity(variance: number, margin: number, difference = 0, kinds = 1): { cases: number | null } {
  // Every end of every interval can miss, so they share the chance of missing.
  const power = 1 - (1 - POWER) / (2 * kinds);
  return casesForNoRegression(Math.min(variance, 1), margin, -Math.abs(difference), CONFIDENCE, power);
}

/** The fewest passes out of `n` whose lower end reaches the threshold. Null where even `n` are too few. */
export function passesNeeded(n: number, threshold: number, confidence = CONFIDENCE): { passes: number | null } {
  requireCount('n', n);
  requireWithin('threshold', threshold, 0, 1);
  let [tooFew, enough] = [-1, n + 1];
  while (enough - tooFew > 1) {
    const passes = tooFew + Math.floor((enough - tooFew) / 2);
    if (passRate(passes, n, confidence).lower >= threshold) enough = passes;
    else tooFew = passes;
  }
  return { passes: enough > n ? null : enough };
}

function zScores(confidence: number, power: number): [number, number] {
  requireChance('power', power);
  return [-normalQuantile(tailOf(confidence)), normalQuantile(power)];
}
