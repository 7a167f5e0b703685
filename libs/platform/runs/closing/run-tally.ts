import type { Counts, Score, SourceFailures, Trouble } from '#contracts';
import { ConfusionTally, failureOf, type Groups, MetricsTally, sourceFailureOf, speaksOfSources } from '#rules';
import type { CaseFacts } from '../../test-sets/index.ts';
import type { RunRow } from '../entities.ts';
import type { StoredAttempt } from '../stored-attempts.ts';
import { PanelTally } from './panel-tally.ts';

/** Adds up a run from its stored attempts, a case at a time. */
export class RunTally {
  private readonly metrics = new MetricsTally();
  private readonly groupOf: Map<number, number>;
  private readonly counts: Counts;
  private readonly judgesAsked = new Set<string>();
  private readonly unscoredCasesByJudge = new Map<string, number>();
  private readonly unscoredCasesByIdentity = new Map<string, number>();
  private readonly panel = new PanelTally();
  private readonly confusion = new ConfusionTally();
  private sourceFailures?: SourceFailures;
  private readonly trouble: Trouble[] = [];
  private readonly answering = { attempts: 0, ms: 0 };

  constructor(
    private readonly run: RunRow,
    groups: Groups,
  ) {
    this.groupOf = new Map(groups.flatMap((positions, group) => positions.map((position) => [position, group])));
    this.counts = { total: run.progress.counts.total, passed: 0, failed: 0, unscored: 0, errored: 0, cancelled: 0 };
  }

  add(facts: CaseFacts, attempts: StoredAttempt[]): void {
    this.metrics.add({
      ...facts,
      group: this.groupOf.get(facts.position),
      attempts: attempts.map(({ metrics }) => metrics),
    });
    const leftUnscoredBy = new Set<string>();
    for (const { outcome, result } of attempts) {
      this.counts[outcome]++;
      if (outcome === 'errored' && result.error) this.countTrouble('answers', failureOf({ code: result.error }).cause);
      if (outcome === 'unscored' && result.cause) this.countTrouble('judges', result.cause);
      this.answering.attempts += Number(result.answerMs !== undefined);
      this.answering.ms += result.answerMs ?? 0;
      this.panel.add(result.scores ?? []);
      this.confusion.add(result.scores ?? []);
      this.countSources(result.scores ?? []);
      for (const { judge, status } of result.scores ?? []) {
        if (judge) this.judgesAsked.add(judge);
        if (judge && status !== 'scored') leftUnscoredBy.add(judge);
      }
    }
    countOnce(this.unscoredCasesByIdentity, leftUnscoredBy);
    countOnce(this.unscoredCasesByJudge, new Set([...leftUnscoredBy].map((judge) => this.modelOf(judge))));
  }

  total(): Pick<RunRow, 'progress' | 'results' | 'metricGroups'> {
    const { progress, stop } = this.run;
    const identities = progress.judging.identities.filter(({ id }) => this.judgesAsked.has(id));
    // The intervals assume a number of cases that was fixed beforehand.
    const hasMetrics = stop?.reason !== 'stopped-early';
    return {
      progress: {
        ...progress,
        counts: this.counts,
        trouble: undefined,
        unbooked: undefined,
        judging: { ...progress.judging, identities },
      },
      results: {
        metrics: hasMetrics ? this.metrics.overall() : {},
        unscoredCasesByJudge: Object.fromEntries(this.unscoredCasesByJudge),
        unscoredCasesByIdentity: Object.fromEntries(this.unscoredCasesByIdentity),
        panel: this.panel.total(),
        confusion: this.confusion.total(),
        sourceFailures: this.sourceFailures,
        meanAnswerMs: this.answering.ms / Math.max(1, this.answering.attempts),
        trouble: this.trouble.toSorted((a, b) => b.attempts - a.attempts),
      },
      metricGroups: hasMetrics ? this.metrics.groups() : [],
    };
  }

  private countSources(scores: Score[]): void {
    if (!scores.some(speaksOfSources)) return;
    const failure = sourceFailureOf(scores);
    this.sourceFailures ??= { notFound: 0, misused: 0 };
    if (failure) this.sourceFailures[failure]++;
  }

  private countTrouble(stage: Trouble['stage'], cause: Trouble['cause']): void {
    const known = this.trouble.find((each) => each.stage === stage && each.cause === cause);
    if (known) known.attempts++;
    else this.trouble.push({ stage, cause, attempts: 1 });
  }

  private modelOf(judge: string): string {
    return this.run.progress.judging.identities.find(({ id }) => id === judge)?.model ?? judge;
  }
}

function countOnce(counts: Map<string, number>, keys: Set<string>): void {
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
}
