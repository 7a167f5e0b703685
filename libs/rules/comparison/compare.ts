import { mean } from 'simple-statistics';
import {
  CaseChange,
  type CaseComparison,
  type Difference,
  type MetricChange,
  type MetricValues,
  type RubricVersion,
} from '#contracts';
import type { Message } from '#i18n';
import { roundedFigures } from '../figures.ts';
import { drawsOf, type Groups, meanOfEach } from '../groups.ts';
import { FIGURES } from '../metrics/index.ts';
import { classIn, metricOfRubric } from '../scoring/index.ts';
import { pairedDifference } from '../statistics/index.ts';

interface ComparedCase {
  /** Its index in the version of the test set that was run. */
  position: number;
  metrics: string[];
  attempts: { judges: string[]; metrics: MetricValues }[];
}

export interface ComparedRun {
  service: string;
  environment: string;
  testSet: string;
  rubrics?: RubricVersion[];
  cases: ComparedCase[];
}

/** The same case in another version of the test set. `sameDigest` covers both the input and what is expected. */
interface Counterpart {
  position: number;
  sameInput: boolean;
  sameDigest: boolean;
}

export type Counterparts = (position: number) => Counterpart | undefined;

export interface CaseFinding extends Pick<CaseComparison, 'change' | 'baseline' | 'candidate'> {
  differences: Difference[];
  /** The candidate's share of passed attempts, minus the baseline's. */
  gain: number;
}

/** The positions of one case in the two runs. One is absent where that run lacks the case. */
export interface CasePair {
  baseline?: number;
  candidate?: number;
  finding: CaseFinding;
}

interface Comparison {
  metrics: Record<string, MetricChange>;
  counts: Record<CaseChange, number>;
  /** Ordered worst first. */
  pairs: CasePair[];
}

/** `counterpartOf` leads from the candidate's cases to the baseline's. `groups` are the candidate's. */
export function compare(
  baseline: ComparedRun,
  candidate: ComparedRun,
  counterpartOf: Counterparts,
  groups: Groups,
): Comparison {
  const throughout: Difference[] = [];
  if (baseline.service !== candidate.service) throughout.push('service');
  if (baseline.environment !== candidate.environment) throughout.push('environment');
  if (baseline.testSet !== candidate.testSet) throughout.push('test-set');

  const isChanged = ({ rubric, version }: RubricVersion): boolean | undefined =>
    baseline.rubrics?.some((other) => other.rubric === rubric && other.version !== version);
  const changedRubrics = (candidate.rubrics ?? []).filter(isChanged).map(({ rubric }) => metricOfRubric(rubric));
  const pairs: CasePair[] = [];
  const comparable: [ComparedCase, ComparedCase][] = [];
  const names = new Set(['pass']);
  const unmatched = new Map(baseline.cases.map((each) => [each.position, each]));
  for (const after of candidate.cases) {
    for (const name of after.metrics) if (!classIn(name)) names.add(name);
    if (after.attempts.some(({ metrics }) => FIGURES in metrics)) names.add(FIGURES);
    const counterpart = counterpartOf(after.position);
    const before = counterpart && unmatched.get(counterpart.position);
    if (!before) {
      pairs.push(pairOf(undefined, after, [...throughout, 'added']));
      continue;
    }
    unmatched.delete(before.position);
    // Each test set salts its own digests, so they can be compared only within one test set.
    const sameDigest = counterpart.sameDigest && !changedRubrics.some((name) => after.metrics.includes(name));
    const own =
      baseline.testSet === candidate.testSet ? differencesOf(before, after, { ...counterpart, sameDigest }) : [];
    const differences = [...throughout, ...own];
    if (differences.length === 0) comparable.push([before, after]);
    pairs.push(pairOf(before, after, differences));
  }
  for (const before of unmatched.values()) pairs.push(pairOf(before, undefined, [...throughout, 'removed']));

  const counts = { regressed: 0, incomplete: 0, notComparable: 0, improved: 0, unchanged: 0 };
  for (const { finding } of pairs) counts[finding.change]++;
  const rank = ({ finding }: CasePair): number => CaseChange.options.indexOf(finding.change);
  return {
    metrics: Object.fromEntries([...names].map((name) => [name, metricChange(comparable, name, groups)])),
    counts,
    pairs: pairs.sort((a, b) => rank(a) - rank(b) || a.finding.gain - b.finding.gain),
  };
}

export function conclusionOf({ conclusion, estimate, lower, upper }: MetricChange): Message {
  return {
    code: `comparisons.conclusion.${conclusion}`,
    params: roundedFigures({ estimate: estimate ?? 0, lower, upper }, 'points'),
  };
}

function pairOf(
  before: ComparedCase | undefined,
  after: ComparedCase | undefined,
  differences: Difference[],
): CasePair {
  // NaN where a side lacks a result.
  const gain = differences.length > 0 ? 0 : (valueOf(after, 'pass') ?? NaN) - (valueOf(before, 'pass') ?? NaN);
  const change = differences.length > 0 ? 'notComparable' : changeBy(gain);
  return {
    baseline: before?.position,
    candidate: after?.position,
    finding: { change, differences, gain: gain || 0, baseline: tallyOf(before), candidate: tallyOf(after) },
  };
}

function changeBy(gain: number): CaseChange {
  if (Number.isNaN(gain)) return 'incomplete';
  return gain < 0 ? 'regressed' : gain > 0 ? 'improved' : 'unchanged';
}

function tallyOf(testCase: ComparedCase | undefined): CaseFinding['baseline'] {
  if (!testCase) return null;
  const tally = { passed: 0, scored: 0, total: testCase.attempts.length };
  for (const { metrics } of testCase.attempts) {
    if (metrics.pass !== undefined) tally.scored++;
    if (metrics.pass === 1) tally.passed++;
  }
  return tally;
}

function differencesOf(
  before: ComparedCase,
  after: ComparedCase,
  { sameInput, sameDigest }: Counterpart,
): Difference[] {
  const differences: Difference[] = [];
  if (!sameInput) differences.push('case');
  else if (!sameDigest) differences.push('reference');
  const [judgesBefore, judgesAfter] = [judgesOf(before), judgesOf(after)];
  if (judgesBefore !== '' && judgesAfter !== '' && judgesBefore !== judgesAfter) differences.push('judge');
  return differences;
}

function metricChange(pairs: [ComparedCase, ComparedCase][], metric: string, groups: Groups): MetricChange {
  const scored: { position: number; before: number; after: number }[] = [];
  for (const [baseline, candidate] of pairs) {
    const [before, after] = [valueOf(baseline, metric), valueOf(candidate, metric)];
    if (before !== undefined && after !== undefined) scored.push({ position: candidate.position, before, after });
  }
  const draws = drawsOf(scored, groups, ({ position }) => position);
  const [befores, afters] = [meanOfEach(draws, ({ before }) => before), meanOfEach(draws, ({ after }) => after)];
  const interval = pairedDifference(befores, afters);
  const n = befores.length;
  if (n === 0) return { ...interval, n, baseline: null, candidate: null, conclusion: 'nothing-shared' };
  const conclusion = interval.lower > 0 ? 'better' : interval.upper < 0 ? 'worse' : 'within-uncertainty';
  return { ...interval, n, baseline: mean(befores), candidate: mean(afters), conclusion };
}

/** The case's mean over its attempts. Undefined if any of them lacks a result. */
function valueOf(testCase: ComparedCase | undefined, metric: string): number | undefined {
  const results: number[] = [];
  for (const { metrics } of testCase?.attempts ?? []) {
    const result = metrics[metric];
    if (typeof result === 'number') results.push(result);
    else if (result !== null) return undefined;
  }
  return results.length > 0 ? mean(results) : undefined;
}

function judgesOf({ attempts }: ComparedCase): string {
  const ids: string[] = [];
  for (const { judges } of attempts) for (const id of judges) if (!ids.includes(id)) ids.push(id);
  return ids.sort().join();
}
