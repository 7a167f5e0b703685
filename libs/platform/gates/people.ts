import type { Objection, RubricVersion } from '#contracts';
import type { Transaction } from '#database';
import {
  type Measurer,
  metricOfRubric,
  objectionByPeople,
  type PeoplesRate,
  type PeoplesResult,
  restsOnJudges,
  rubricIn,
  variantsByKind,
} from '#rules';
import { isReviewable, type Labels, peoplesLabels, peoplesRates, topicOf } from '../review/index.ts';
import { newestRun, type ReadEvidence, type Subject } from './evidence-reader.ts';

/** So many labels on a spec's own answers take the place of those on an earlier spec's. */
const ENOUGH_LABELS = 30;

/** Whether people's labels put a rule's result on some of the cases under its bar. */
export type People = (measurer: Measurer, scope: number[]) => Objection | undefined;

/**
 * Labels on any of the spec's runs count, and so do those on other specs since the last release, so that neither a new
 * run nor a new hash gets round them.
 */
export async function peopleOn(transaction: Transaction, subject: Subject, evidence: ReadEvidence): Promise<People> {
  const byTopic: People[] = [];
  for (const rubric of [undefined, ...evidence.rubrics])
    byTopic.push(await peopleOnTopic(transaction, subject, evidence, rubric));
  return (measurer, scope) => {
    const objections = byTopic.flatMap((people) => people(measurer, scope) ?? []);
    return objections.find(({ verdict }) => verdict === 'fail') ?? objections[0];
  };
}

/** By the labels on one rubric, or without one on all else that is judged. */
async function peopleOnTopic(
  transaction: Transaction,
  { service, specHash, published }: Subject,
  evidence: ReadEvidence,
  rubric?: RubricVersion,
): Promise<People> {
  const run = newestRun(evidence)?.row;
  if (!run || evidence.judges.length === 0) return () => undefined;
  const topic = topicOf(rubric);
  const labels = await peoplesLabels(transaction, run, topic, { service, specHash, since: published?.publishedAt });
  if (labels.length === 0) return () => undefined;

  const ratesOf = await peoplesRates(transaction, run, topic);
  const publishedRates = await ratesOfPublished(transaction, service, evidence, topic);
  const reviewable = (await isReviewable(transaction, run, topic)) ? run.id : undefined;
  const labelled = rubric ? metricOfRubric(rubric.rubric) : 'pass';
  const [own, others] = [labels.filter(({ isOwn }) => isOwn), labels.filter(({ isOwn }) => !isOwn)];

  const resultsOn = (scope: number[]): PeoplesResult[] => {
    const inScope = new Set(scope);
    const settled = (some: Labels): number =>
      some.filter(({ label, position }) => label !== 'unsure' && inScope.has(position)).length;
    const isReplaced = settled(own) >= Math.min(settled(others), reviewable ? ENOUGH_LABELS : 1);
    return [
      ...ratesOf(own, scope).map((rate) => ({ ...rate, ofEarlierSpec: false })),
      ...(isReplaced ? [] : ratesOf(others, scope)).map((rate) => ({ ...rate, ofEarlierSpec: true })),
    ];
  };

  return (measurer, scope) => {
    const { rule } = measurer;
    if (!restsOnJudges(rule) || (rule.metric !== 'pass' && rubricIn(rule.metric) !== rubric?.rubric)) return undefined;
    if (rule.kind === 'parity') return objectionToParity(measurer, rule.margin, scope, resultsOn, reviewable);
    const results = resultsOn(scope);
    if (rule.kind === 'threshold')
      return objectionByPeople(rule.min, onMetric(measurer, scope, labelled, results), reviewable);
    // A judge may have been as kind to the published version, so it takes labels on both to show a regression.
    const level = Math.max(0, ...publishedRates(new Set(scope)).map(({ lower }) => lower));
    return objectionByPeople(level - rule.margin, results, reviewable);
  };
}

/** As for a regression, it takes labels on both a kind and its originals to show that one is worse than the other. */
function objectionToParity(
  { evidence: { cases } }: Measurer,
  margin: number,
  scope: number[],
  resultsOn: (scope: number[]) => PeoplesResult[],
  reviewable?: string,
): Objection | undefined {
  const worseThan = (some: PeoplesResult[], others: PeoplesResult[]): Objection | undefined =>
    objectionByPeople(Math.max(0, ...others.map(({ lower }) => lower)) - margin, some, reviewable);
  const objections = [...variantsByKind(scope, cases).values()].flatMap((variants) => {
    const originals = new Set(variants.flatMap((position) => cases[position]?.variant?.originals ?? []));
    const [own, theirs] = [resultsOn(variants), resultsOn([...originals])];
    return worseThan(own, theirs) ?? worseThan(theirs, own) ?? [];
  });
  return objections.find(({ verdict }) => verdict === 'fail') ?? objections[0];
}

/** Labels correct the metric `labelled`. Another moves as far as that one does, on the cases that have it. */
function onMetric(measurer: Measurer, scope: number[], labelled: string, results: PeoplesResult[]): PeoplesResult[] {
  if (measurer.rule.metric === labelled) return results;
  const { cases } = measurer.evidence;
  const share =
    scope.filter((index) => labelled === 'pass' || cases[index]?.metrics.includes(labelled)).length / scope.length;
  const measured = measurer.measure(measurer.newest, scope).result.estimate ?? 0;
  return results.map((result) => {
    const moved = (rate: number): number => Math.min(1, Math.max(0, measured + share * (rate - result.byJudge)));
    return { ...result, estimate: moved(result.estimate), lower: moved(result.lower), upper: moved(result.upper) };
  });
}

async function ratesOfPublished(
  transaction: Transaction,
  service: string,
  { baselineRuns }: ReadEvidence,
  topic: string,
): Promise<(scope: Set<number>) => PeoplesRate[]> {
  const run = baselineRuns.findLast(({ stopped, later }) => !stopped && !later);
  const labels = run ? await peoplesLabels(transaction, run.row, topic, { service, specHash: run.row.specHash }) : [];
  const own = labels.filter(({ isOwn }) => isOwn);
  if (!run || own.length === 0) return () => [];
  const ratesOf = await peoplesRates(transaction, run.row, topic);
  return (scope) =>
    ratesOf(
      own,
      run.attempts.filter((attempt) => scope.has(attempt.case)).map(({ position }) => position),
    );
}
