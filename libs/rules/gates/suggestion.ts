import type { Rule } from '#contracts';
import type { Message } from '#i18n';
import { casesForNoRegression, casesForThreshold, minimumCases, passesNeeded } from '../statistics/index.ts';
import { groupsForParity } from '../statistics/planning.ts';
import type { GateCase } from './evidence.ts';
import { whyUnpassable } from './scope.ts';

/** A rule on the interval is suggested only where a service this good passes it in at least four runs of five. */
const GOOD_RATE = 0.95;

/** The variance of one case's difference between two runs of such a service. */
const NOISE = 2 * GOOD_RATE * (1 - GOOD_RATE);

// The strictest first.
const THRESHOLDS = [0.9, 0.85, 0.8];
const MARGINS = [0.05, 0.1];

const PLAIN_CASE: GateCase = { split: 'open', language: null, tags: [], metrics: [] };

type Threshold = Rule & { kind: 'threshold' };

export interface GateSuggestion {
  threshold: Threshold;
  /** How many cases must pass to meet the threshold. */
  passes: number;
  noRegression?: Rule & { kind: 'no-regression' };
}

/** A first gate for a test set of this size. If the set is too small for an interval, nine in ten cases must pass. */
export function suggestGate(testSet: string, cases: number): GateSuggestion {
  const base = { testSet, metric: 'pass', basis: 'interval', advisory: false } as const;
  const fits = ({ cases: needed }: { cases: number | null }): boolean => needed !== null && needed <= cases;
  const min = THRESHOLDS.find((each) => fits(casesForThreshold(GOOD_RATE, each)));
  const margin = MARGINS.find((each) => fits(casesForNoRegression(NOISE, each)));
  const threshold: Threshold = min
    ? { ...base, kind: 'threshold', min }
    : { ...base, kind: 'threshold', basis: 'observed', min: shareOf(Math.ceil((9 * cases) / 10), cases) };
  return {
    threshold,
    passes: passesFor(threshold, cases) ?? cases,
    noRegression: margin ? { ...base, kind: 'no-regression', margin } : undefined,
  };
}

/** How many groups of one kind an even service needs: if its pairs always agree, and if they vary as a good one's do. */
export function groupsFor({ margin }: Rule & { kind: 'parity' }): { least: number; usual: number } | undefined {
  const usual = groupsForParity(NOISE, margin).cases;
  return usual === null ? undefined : { least: minimumCases(1 - margin).cases, usual };
}

/** The fewest passes that meet a threshold in one run. Null where not even all do. */
export function passesFor({ basis, min }: Threshold, cases: number): number | null {
  return basis === 'observed' ? Math.ceil(min * cases - 1e-9) : passesNeeded(cases, min).passes;
}

/** `whyUnpassable` for a caller that knows only how many cases the rule covers. */
export function whyTooFew(rule: Rule, cases: number): Message | undefined {
  if (rule.kind === 'parity') return undefined;
  const onAll = { ...rule, metric: 'pass', split: undefined, tag: undefined, language: undefined };
  return cases > 0 ? whyUnpassable(onAll, Array<GateCase>(cases).fill(PLAIN_CASE)) : { code: 'gates.reason.no-cases' };
}

/** Rounded down to what a rule's sentence shows, so that exactly this many passes meet it. */
function shareOf(passes: number, cases: number): number {
  return Math.floor((passes * 10_000) / cases) / 10_000;
}
