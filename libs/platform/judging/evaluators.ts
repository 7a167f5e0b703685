import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { type Finding, GivenScore, ModelCall } from '#contracts';
import type { Message } from '#i18n';
import { BUILT_IN_EVALUATORS, isBuiltInMetric, redacted } from '#rules';
import { detailOf, withDeadline } from '../capabilities/index.ts';
import { Models } from '../model-policy/index.ts';
import { discoverByName } from '../setup/index.ts';
import type { HostEvaluators } from '../test-sets/index.ts';
import { type Evaluator, type EvaluatorSubject, RegisterEvaluator } from './evaluator.ts';
import { hostJudgeIdentity, type HostRuling } from './host-judges.ts';
import type { JudgingRecord } from './judging-record.ts';
import { objectionToJudge } from './objections.ts';

const DEFAULT_SECONDS = { timeout: 60, wait: 3600 };
const KEPT_REASON_LENGTH = 4000;

@Injectable()
export class Evaluators implements HostEvaluators, OnModuleInit {
  private registered = new Map<string, Evaluator>();

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly models: Models,
  ) {}

  onModuleInit(): void {
    this.registered = discoverByName(this.discovery, RegisterEvaluator, [...BUILT_IN_EVALUATORS, 'pass']);
  }

  hostNames(): string[] {
    return [...this.registered.keys()];
  }

  has(name: string): boolean {
    return isBuiltInMetric(name) || this.registered.has(name);
  }

  modelsOf(name: string): string[] {
    return this.registered.get(name)?.judge?.models ?? [];
  }

  versionOf(name: string): string {
    return this.registered.get(name)?.judge?.version ?? '';
  }

  waitSeconds(name: string): number {
    return this.registered.get(name)?.waitSeconds ?? DEFAULT_SECONDS.wait;
  }

  /** It says how long its scores may take, so it is one that delivers them later. */
  deliversLater(name: string): boolean {
    return this.registered.get(name)?.waitSeconds !== undefined;
  }

  /** Why the evaluator, if it is a judge, may not judge this run. */
  objectionTo(name: string, judging: JudgingRecord): Message | undefined {
    const identity = hostJudgeIdentity(this.models, this.registered.get(name) ?? { name });
    return identity && (judging.enabled ? objectionToJudge(judging, identity) : { code: 'judging.turned-off' });
  }

  /** Whatever goes wrong in a host's evaluator leaves the score failed, never the answer. */
  async evaluate(name: string, subject: Omit<EvaluatorSubject, 'reportCall'>): Promise<HostRuling> {
    const evaluator = this.registered.get(name);
    const calls: ModelCall[] = [];
    const reportCall = (call: ModelCall): void => void calls.push(ModelCall.parse(call));
    try {
      const result = await withDeadline(
        evaluator?.timeoutSeconds ?? DEFAULT_SECONDS.timeout,
        subject.signal,
        (signal) => evaluator?.evaluate({ ...subject, signal, reportCall }),
      );
      return this.rulingOf(name, result, calls);
    } catch (error) {
      const ruling = this.rulingOf(name, { error: detailOf(error) }, calls);
      return subject.signal.aborted
        ? { ...ruling, finding: { status: 'missing', reason: { code: 'judging.stopped' } } }
        : ruling;
    }
  }

  rulingOf(name: string, result: unknown, calls: ModelCall[]): HostRuling {
    return {
      finding:
        result === 'pending'
          ? { status: result }
          : redacted(findingOf(GivenScore.safeParse(result).data), this.models.keys),
      identity: hostJudgeIdentity(this.models, this.registered.get(name) ?? { name }, calls),
      usage: this.models.meter(calls),
    };
  }
}

function findingOf(result: GivenScore | undefined): Finding {
  if (!result) return { status: 'failed', reason: { code: 'judging.evaluator-invalid' } };
  if (result === 'not-applicable') return { status: 'not-applicable' };
  if ('error' in result)
    return {
      status: 'failed',
      reason: { code: 'judging.evaluator-failed', params: { detail: detailOf(result.error) } },
    };
  const { passed, value = Number(passed), reason } = result;
  return {
    status: 'scored',
    passed,
    value,
    reason: reason ? { code: 'input.custom', params: { text: reason.slice(0, KEPT_REASON_LENGTH) } } : undefined,
  };
}
