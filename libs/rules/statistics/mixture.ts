import type { Interval } from '#contracts';
import { clamp } from './padded-beta.ts';

export type Estimate = Interval & { estimate: number };

/** The rate over two groups, where the first is this share of the whole. The three margins add in quadrature. */
export function mixture(share: Estimate, first: Estimate, second: Estimate): Estimate {
  const gap = first.estimate - second.estimate;
  const reach = (rate: Estimate, end: 'lower' | 'upper'): number => rate[end] - rate.estimate;
  const margin = (end: 'lower' | 'upper', opposite: 'lower' | 'upper'): number =>
    Math.hypot(
      share.estimate * reach(first, end),
      (1 - share.estimate) * reach(second, end),
      gap * reach(share, gap < 0 ? opposite : end),
    );

  const estimate = second.estimate + share.estimate * gap;
  return {
    estimate,
    lower: clamp(estimate - margin('lower', 'upper'), 0, 1),
    upper: clamp(estimate + margin('upper', 'lower'), 0, 1),
  };
}

export function orElse(interval: Interval, fallback: number): Estimate {
  return { ...interval, estimate: interval.estimate ?? fallback };
}
