import { Injectable } from '@nestjs/common';
import type { LiveSettings, NamedRubric } from '#contracts';
import type { Message } from '#i18n';
import { failureIn, type Ledger, liveCase, membersOf, mergeLedgers, needsJudge, outcomeOf } from '#rules';
import { JudgeSelection, Scorer, whyNoJudge } from '../../judging/index.ts';
import { MeteredCalls, ModelPolicy, Models } from '../../model-policy/index.ts';
import { Specs } from '../../services/index.ts';
import type { Watch } from '../queries.ts';
import type { LiveRow, LiveScoring } from './stored-answers.ts';

export interface Task {
  tenant: string;
  watch: Watch;
  live: LiveSettings;
  rubrics: NamedRubric[];
  /** Of the version in use. Without one, the draft says which models answer. */
  specHash?: string;
  /** The keys of those that are not to wait for the judge again. */
  stuck: string[];
  signal: AbortSignal;
}

export interface Judged {
  scored: (LiveRow & { scoring: LiveScoring })[];
  /** These wait for another try. A judge that is away says nothing of an answer. */
  heldBack: { row: LiveRow; reasons: Message[] }[];
  usage: Ledger;
}

export function asksJudge(live: LiveSettings): boolean {
  return needsJudge(liveCase(live, { input: '?' }));
}

/** Scores live answers as a run scores its own, under the same rule on judges and the same monthly cap. */
@Injectable()
export class LiveJudging {
  constructor(
    private readonly models: Models,
    private readonly policy: ModelPolicy,
    private readonly meteredCalls: MeteredCalls,
    private readonly specs: Specs,
    private readonly scorer: Scorer,
  ) {}

  async judge(task: Task, rows: LiveRow[]): Promise<Judged> {
    const { tenant, watch, live, rubrics, signal } = task;
    const { declared, problems } = await this.modelsOf(tenant, watch.service, live, task.specHash);
    const selections = new Map<string | undefined, JudgeSelection>();
    const selectionFor = (model?: string): JudgeSelection => {
      const selection = selections.get(model) ?? this.begin(tenant, declared);
      if (model) selection.serviceAnswered(declared[0] ?? model, model);
      selections.set(model, selection);
      return selection;
    };
    const judges = rows.flatMap(({ exchange }) => selectionFor(exchange.model).current() ?? []).flatMap(membersOf);
    const refusals = asksJudge(live)
      ? [...problems, ...(await this.meteredCalls.refusals(tenant, [...new Set(judges)]))]
      : [];
    if (refusals.length > 0)
      return { scored: [], heldBack: rows.map((row) => ({ row, reasons: refusals })), usage: [] };

    const context = { tenant, rubrics, signal, language: watch.language, form: { type: 'text' as const } };
    const results = await Promise.all(
      rows.map(async (row) => {
        const { exchange } = row;
        const selection = selectionFor(exchange.model);
        const { scores, log } = await this.scorer.score(
          { ...context, judges: selection, mayGoOn: async () => true, ticketFor: () => '' },
          liveCase(live, exchange),
          { answers: [exchange.answer] },
          row.scoring?.scores,
        );
        const isAway = (score: (typeof scores)[number]): boolean =>
          score.reason?.code === 'judging.stopped' ||
          (score.status === 'failed' &&
            (log.stop !== undefined || /^(unavailable|timed-out)$/.test(failureIn(score)?.cause ?? '')));
        const identities = selection.record.identities.filter(({ id }) => scores.some(({ judge }) => judge === id));
        const scoring = { scores: scores.map(({ hearing: _hearing, ...score }) => score), identities };
        const simulated = row.simulated || identities.some((identity) => identity.simulated);
        return {
          row: { ...row, outcome: outcomeOf(scores), scoring, simulated },
          away: task.stuck.includes(row.key) && !signal.aborted ? undefined : scores.find(isAway),
          calls: log.calls,
        };
      }),
    );
    return {
      scored: results.flatMap(({ row, away }) => (away ? [] : row)),
      heldBack: results.flatMap(({ row, away }) =>
        away ? { row, reasons: away.reason ? [withoutDetail(away.reason)] : [] } : [],
      ),
      usage: mergeLedgers(...results.map(({ calls }) => this.models.meter(calls))),
    };
  }

  async whyNoJudge(tenant: string, service: string, live: LiveSettings, specHash?: string): Promise<Message[]> {
    return (await this.modelsOf(tenant, service, live, specHash)).problems;
  }

  /** The models that the service declares, and why no judge is independent of them. */
  private async modelsOf(
    tenant: string,
    service: string,
    live: LiveSettings,
    specHash?: string,
  ): Promise<{ declared: string[]; problems: Message[] }> {
    if (!asksJudge(live)) return { declared: [], problems: [] };
    const spec = await this.specs.find(tenant, service, specHash);
    if (!spec.service) return { declared: [], problems: spec.problems };
    const declared = spec.service.models ?? [];
    return { declared, problems: whyNoJudge(this.begin(tenant, declared).record) };
  }

  private begin(tenant: string, declared: string[]): JudgeSelection {
    return JudgeSelection.begin(this.models, this.policy.judges(tenant), declared);
  }
}

/** It goes into an alarm, which is kept for good, and a provider's words may quote the request. */
function withoutDetail({ code, params }: Message): Message {
  return { code, params: params && 'detail' in params ? { ...params, detail: '…' } : params };
}
