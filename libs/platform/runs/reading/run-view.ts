import { isFinal, type JudgeView, type Metrics, OTHER_CLASS, type RunSummary, type RunView } from '#contracts';
import type { Message } from '#i18n';
import { classIn, type MetricGroup, promptVersionOf, servedChanges, servedSwaps, summariseUsage } from '#rules';
import { type Caller, may, reasonFor } from '../../access/index.ts';
import { nextJudge, passedOver } from '../../judging/index.ts';
import { carriedView, type RunRow } from '../entities.ts';
import { totalLedger, totalUsage } from '../usage.ts';
import { troubleView } from './trouble-view.ts';
import { revisedEstimate } from './revised-estimate.ts';

/** `classes` are those that the caller may see. */
export function runView(caller: Caller, run: RunRow, groups: MetricGroup[], classes: string[]): RunView {
  const shown = new Set([...classes, OTHER_CLASS]);
  return {
    ...runSummary(caller, run),
    metrics: metricsWith(run, (name) => shown.has(name)),
    confusion: run.results?.confusion?.filter(({ label, answered }) => shown.has(label) && shown.has(answered)),
    metricGroups: groups.map(({ by, value, cases, metrics }) => ({ by, value, cases, metrics })),
  };
}

export function runSummary(caller: Caller, run: RunRow): RunSummary {
  const { plan, progress, stop, createdAt, startedAt, endedAt } = run;
  return {
    id: run.id,
    evaluation: run.evaluationId,
    service: run.service,
    specHash: run.specHash,
    testSet: run.testSet,
    wholeTestSet: run.positions === null,
    branch: run.branch ?? undefined,
    environment: run.environment,
    repetitions: run.repetitions,
    concurrency: run.evaluation.concurrency,
    language: plan.language,
    stopEarly: plan.seed !== undefined,
    judged: progress.judging.enabled,
    namedJudge: typeof plan.judge === 'string' ? plan.judge : null,
    derived: run.derivedFrom && plan.derivation ? { from: run.derivedFrom, mode: plan.derivation.mode } : null,
    carried: plan.carried ? carriedView(plan.carried) : null,
    confirms: run.confirms,
    confirmedBy: run.confirmedBy ?? null,
    continuedBy: run.continuedBy ?? null,
    partOf: run.seriesId && plan.series ? { kind: plan.series.kind, id: run.seriesId } : undefined,
    state: run.state,
    queuePlace: run.queuePlace ?? null,
    stop: stop && {
      ...reasonFor(caller, { code: `runs.stop.${stop.reason}`, params: stop.params }),
      code: stop.reason,
    },
    trouble: troubleView(caller, run),
    notices: [...modelNotices(run), ...caseNotices(run)].map((notice) => reasonFor(caller, notice)),
    lateScores: lateScoresView(run),
    counts: progress.counts,
    // Which classes are open is looked up only for a single run.
    metrics: metricsWith(run, () => may(caller, 'view-holdout')),
    sourceFailures: run.results?.sourceFailures,
    rubrics: plan.rubrics ?? [],
    hasOlderRubrics: run.hasOlderRubrics ?? false,
    judges: judgeViews(run),
    panel: run.results?.panel,
    reusedVerdicts: progress.judging.reused ?? 0,
    judgesPassedOver: passedOver(progress.judging).map(({ model, reason }) => ({
      model,
      reason: reasonFor(caller, reason),
    })),
    avoidAsJudge: progress.judging.avoidAsJudge,
    ...(may(caller, 'view-usage') && { usage: usageView(run), maxCost: plan.maxCost }),
    ...(may(caller, 'view-usage') && { revisedEstimate: revisedEstimate(caller, run) }),
    timings: {
      queueMs: between(createdAt, startedAt),
      runMs: between(startedAt, endedAt),
      answerMs: progress.answerMs,
      scoringMs: progress.scoringMs,
    },
    provenance: {
      etterprovVersion: plan.etterprovVersion,
      scoringVersion: plan.scoringVersion ?? 1,
      applicationVersion: plan.applicationVersion ?? null,
      dataVersion: plan.dataVersion ?? null,
      testSetVersion: plan.testSetVersion,
      servedModels: [...new Set(progress.judging.answeredBy.map(({ served }) => served))],
      replaySafe: plan.replaySafe,
    },
    startedBy: run.evaluation.startedBy,
    createdAt: createdAt.toISOString(),
    startedAt: startedAt?.toISOString() ?? null,
    endedAt: endedAt?.toISOString() ?? null,
    textsErasedAt: run.textsErasedAt?.toISOString() ?? null,
  };
}

function metricsWith({ results }: RunRow, isShown: (className: string) => boolean): Metrics {
  return Object.fromEntries(
    Object.entries(results?.metrics ?? {}).filter(([metric]) => {
      const name = classIn(metric);
      return !name || isShown(name);
    }),
  );
}

function modelNotices({ plan: { servedBefore = [] }, progress, state }: RunRow): Message[] {
  const { answeredBy } = progress.judging;
  const swaps = servedSwaps(servedBefore, answeredBy);
  // Until a run has ended, it may yet meet the rest of the models that a gateway spreads its calls over.
  const now = isFinal(state) ? answeredBy : [];
  return swaps.length > 0 ? swaps : servedChanges(servedBefore, now);
}

function caseNotices({ plan: { failedGone: count, notCarried }, testSet }: RunRow): Message[] {
  if (notCarried) return [{ code: notCarried, params: { testSet } }];
  return count ? [{ code: 'runs.failed-gone', params: { count } }] : [];
}

/** The judges that were asked. Until the run ends, also the one that will be. */
function judgeViews({ plan, progress: { judging }, results }: RunRow): JudgeView[] {
  const next = results ? undefined : nextJudge(judging);
  const all = [
    ...judging.identities,
    ...(next ? [{ ...next, servedModel: null, promptVersion: promptVersionOf(plan) }] : []),
  ];
  const views = new Map<string, JudgeView>();
  for (const { model, families, servedModel, promptVersion, simulated } of all) {
    const key = `${model} ${promptVersion}`;
    const seen = views.get(key);
    views.set(key, {
      model,
      families: [...new Set([...(seen?.families ?? []), ...families])],
      servedModels: [...(seen?.servedModels ?? []), ...(servedModel ? [servedModel] : [])],
      promptVersion,
      simulated,
      unscoredCases: results && (results.unscoredCasesByJudge[model] ?? 0),
    });
  }
  return [...views.values()];
}

function lateScoresView({ scoresDue, scoresAwaited }: RunRow): RunSummary['lateScores'] {
  if (!scoresDue || !scoresAwaited) return null;
  const missing = Object.entries(scoresAwaited).map(([evaluator, scores]) => ({ evaluator, scores }));
  return { until: scoresDue.toISOString(), missing };
}

function usageView(run: RunRow): RunSummary['usage'] {
  const { answers, judges } = totalUsage(run);
  return {
    answers: summariseUsage(answers),
    judges: summariseUsage(judges),
    total: summariseUsage(totalLedger(run)),
  };
}

function between(from: Date | null, to: Date | null): number | null {
  return from && to && Math.max(0, to.getTime() - from.getTime());
}
