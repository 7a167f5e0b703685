import { variance } from 'simple-statistics';
import type { Advice } from '#contracts';
import { countDraws } from '../groups.ts';
import { casesForNoRegression, casesForThreshold } from '../statistics/index.ts';
import { groupsForParity } from '../statistics/planning.ts';
import { completedBaseline } from './baseline.ts';
import type { EvidenceAttempt, EvidenceRun } from './evidence.ts';
import { type History, countedChains } from './history.ts';
import { barOf, couldPass, observedOf } from './measure.ts';
import { variantsByKind } from './pairs.ts';
import { byOrigin, type Chain, resultOf } from './pooling.ts';
import type { MeasuredSample, Measurer } from './measurer.ts';

/** Advising more cases than this would help nobody. */
const MOST_CASES = 200_000;
const RUNS_TO_TRY = [1, 2, 4];

/** Advice for a spec or baseline with no run that counts. `otherwise` applies if no run can be awaited or rescored. */
export function adviceOnRuns(runs: EvidenceRun[], otherwise: 'run' | 'run-baseline' | 'confirm'): Advice {
  const remedy = runs.at(-1)?.forAdvice?.hasSubstitute ? 'find-cause' : otherwise;
  return waitFor(runs) ?? scoreAgain(runs) ?? { remedy: { code: `gates.remedy.${remedy}` } };
}

export function adviceOnJudge(baselineRuns: EvidenceRun[]): Advice {
  const kept = baselineRuns.filter(({ stopped, forAdvice }) => !stopped && forAdvice?.hasTexts !== false);
  const run = kept.findLast(({ later }) => !later) ?? kept.at(-1);
  return run ? (waitFor(baselineRuns) ?? sameJudge(run)) : adviceOnRuns(baselineRuns, 'run-baseline');
}

/** Advice for when the newest results neither pass nor fail. */
export function adviceOnNewest(measurer: Measurer, newest: MeasuredSample): Advice {
  const { rule, scope, evidence } = measurer;
  if (rule.kind === 'parity') return adviceOnParity(measurer, rule.margin, newest);
  const { sample, result } = newest;
  const isWorthFillingIn = rule.basis === 'observed' || result.estimate === null || couldPass(rule, sample);
  const onMissing = result.missing > 0 && isWorthFillingIn && adviceOnMissing(measurer, measurer.newest);
  if (onMissing) return onMissing;
  if (result.estimate === null) return { remedy: { code: 'gates.remedy.change-rule' } };

  const level = result.estimate;
  const { cases } =
    rule.kind === 'threshold'
      ? casesForThreshold(level, rule.min)
      : casesForNoRegression(variance(observedOf(sample)), rule.margin, Math.min(level, 0.99 - rule.margin));
  if (cases === null || cases > MOST_CASES) {
    const asksCertainty = barOf(rule) === (rule.kind === 'threshold' ? 1 : 0) && level >= barOf(rule);
    return { remedy: { code: asksCertainty ? 'gates.warning.certainty' : 'gates.remedy.improve' } };
  }

  const params = { count: Math.max(1, cases - sample.length) };
  if (rule.kind === 'threshold') return { remedy: { code: 'gates.remedy.more-cases', params } };
  const run = new Set(measurer.baseline?.flat().map((attempt) => attempt.case));
  const isBehind = scope.some((index) => !run.has(index)) && countDraws(scope, evidence.groups) > sample.length;
  return isBehind
    ? adviceOnRuns(evidence.baselineRuns, 'run-baseline')
    : { remedy: { code: 'gates.remedy.more-shared-cases', params } };
}

/**
 * Advice for when the newest results pass, but earlier ones hold the pass back. `holds` says whether a history would
 * pass, so that more runs are advised only if runs like the newest would be enough.
 */
export function adviceOnHistory(measurer: Measurer, history: History, holds: (history: History) => boolean): Advice {
  const { runs, baselineRuns } = measurer.evidence;
  const quicker =
    waitFor([...runs, ...baselineRuns]) ??
    scoreAgain([...runs, ...baselineRuns]) ??
    judgePublishedAgain(measurer) ??
    fillIn(runs, missingIn(measurer, countedChains(history)));
  if (quicker) return quicker;
  const [newest = []] = measurer.newest;
  const count = RUNS_TO_TRY.find((more) => holds([...Array<Chain>(more).fill(newest), ...history]));
  return { remedy: count ? { code: 'gates.remedy.run-again', params: { count } } : { code: 'gates.remedy.new-draft' } };
}

function adviceOnParity(measurer: Measurer, margin: number, { sample, result, variant = '' }: MeasuredSample): Advice {
  const { scope, evidence, newest } = measurer;
  const kinds = variantsByKind(scope, evidence.cases);
  const lost = kinds.get(variant)?.filter((index) => evidence.cases[index]?.variant?.originals.length === 0).length;
  if (lost) return { remedy: { code: 'variants.remedy.find-originals', params: { count: lost } } };
  const onMissing = result.missing > 0 && adviceOnMissing(measurer, newest);
  if (onMissing) return onMissing;
  if (result.estimate === null) return { remedy: { code: 'gates.remedy.change-rule' } };
  if (margin === 0) return { remedy: { code: 'gates.warning.certainty' } };

  const { cases } = groupsForParity(variance(observedOf(sample)), margin, result.estimate, kinds.size);
  if (cases === null || cases > MOST_CASES) return { remedy: { code: 'gates.remedy.improve' } };
  return {
    remedy: { code: 'variants.remedy.more-groups', params: { variant, count: Math.max(1, cases - sample.length) } },
  };
}

function adviceOnMissing(measurer: Measurer, chains: Chain[]): Advice | undefined {
  const { scope, evidence } = measurer;
  const erased = scope.filter((index) => evidence.cases[index]?.erased).length;
  const own = missingIn(measurer, chains);
  if ([...own].some((attempt) => evidence.cases[attempt.case]?.erased))
    return { remedy: { code: 'gates.remedy.remove-erased', params: { count: erased } } };
  if (own.size > 0) return fillIn(evidence.runs, own) ?? adviceOnRuns(evidence.runs, 'run');
  const published = missingIn(measurer, measurer.baseline ?? []);
  if (published.size === 0) return adviceOnRuns(evidence.runs, 'run');
  return fillIn(evidence.baselineRuns, published) ?? adviceOnRuns(evidence.baselineRuns, 'run-baseline');
}

function missingIn({ rule, scope }: Measurer, chains: Chain[]): Set<EvidenceAttempt> {
  const inScope = new Set(scope);
  return new Set(chains.flat().filter((each) => inScope.has(each.case) && resultOf(each, rule.metric) === undefined));
}

/** Advises continuing the newest run from which a derived run could supply some of the missing results. */
function fillIn(runs: EvidenceRun[], missing: Set<EvidenceAttempt>): Advice | undefined {
  for (const related of byOrigin(runs).toReversed()) {
    const last = related.at(-1) ?? related[0];
    const { hasTexts = true, isReplaySafe = true, isOnlyUnsure } = last.forAdvice ?? {};
    const { length: count } = related
      .flatMap(({ attempts }) => attempts)
      .filter((attempt) => missing.has(attempt) && (isReplaySafe || !attempt.errored));
    // Only a completed run can be judged again.
    if (count === 0 || !hasTexts || (last.unjudged && last.stopped)) continue;
    const remedy = last.unjudged ? 'judge' : isOnlyUnsure ? 'clarify' : 'fill-in';
    return waitFor(related) ?? { remedy: { code: `gates.remedy.${remedy}`, params: { count } }, remedyRun: last.id };
  }
  return undefined;
}

/** If another judge graded the published results, advises grading them again with the candidate's judge. */
function judgePublishedAgain({ rule, scope, evidence, newest }: Measurer): Advice | undefined {
  if (rule.kind !== 'no-regression') return undefined;
  if (completedBaseline({ metric: rule.metric, scope, evidence, candidate: newest }, false)) return undefined;
  const run = evidence.baselineRuns.findLast(
    ({ stopped, later, forAdvice }) => !stopped && !later && forAdvice?.hasTexts,
  );
  return run && sameJudge(run);
}

function sameJudge({ id }: EvidenceRun): Advice {
  return { remedy: { code: 'gates.remedy.same-judge' }, remedyRun: id };
}

function waitFor(runs: EvidenceRun[]): Advice | undefined {
  const run = runs.findLast(({ forAdvice }) => forAdvice?.isUnderWay);
  return run && { remedy: { code: 'gates.remedy.wait' }, remedyRun: run.id };
}

function scoreAgain(runs: EvidenceRun[]): Advice | undefined {
  const run = runs.findLast(({ forAdvice }) => forAdvice?.isScoredByOldRules && forAdvice.hasTexts);
  return run && { remedy: { code: 'gates.remedy.score-again' }, remedyRun: run.id };
}
