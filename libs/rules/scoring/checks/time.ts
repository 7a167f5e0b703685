import { missing, notPassed, PASSED } from '../findings.ts';
import type { Check } from './check.ts';

export const TIME: Check<number> = {
  name: 'time',
  reads: ({ maxSeconds }) => maxSeconds,
  score(max, _, { ms }) {
    if (ms === undefined) return missing({ code: 'scores.reasons.no-time' });
    const seconds = ms / 1000;
    return seconds <= max ? PASSED : notPassed({ code: 'scores.reasons.time', params: { seconds, max } });
  },
};
