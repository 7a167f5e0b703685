import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { z } from 'zod';
import type { Answer, Finding, Input, Reply } from '#contracts';
import { BUILT_IN_EVALUATORS } from '#rules';
import { detailOf, withDeadline } from '../capabilities/index.ts';
import { discoverByName } from '../setup/index.ts';

/** Marks a provider, in any module of the host, as an `Evaluator`. */
export const RegisterEvaluator = DiscoveryService.createDecorator<void>();

/** A host's own check. A case asks for it by name under `expected.checks`, and it becomes a metric of that name. */
export interface Evaluator {
  readonly name: string;
  /** 60 by default. */
  readonly timeoutSeconds?: number;
  evaluate(subject: EvaluatorSubject): EvaluatorResult | Promise<EvaluatorResult>;
}

export interface EvaluatorSubject {
  tenant: string;
  /** Absent where the step is a reply to a pause. */
  input?: Input;
  reply?: Reply;
  answer: Answer;
  /** The answer's text, or its fields as JSON when it has none. */
  output: string;
  language?: string;
  /** What the case holds under this evaluator's name. */
  parameters: unknown;
  signal: AbortSignal;
}

const EvaluatorResult = z.union([
  z.literal('not-applicable'),
  z.object({ passed: z.boolean(), value: z.number().min(0).max(1).optional(), reason: z.string().optional() }),
]);
export type EvaluatorResult = z.infer<typeof EvaluatorResult>;

@Injectable()
export class Evaluators implements OnModuleInit {
  private registered = new Map<string, Evaluator>();

  constructor(private readonly discovery: DiscoveryService) {}

  onModuleInit(): void {
    this.registered = discoverByName(this.discovery, RegisterEvaluator, [...BUILT_IN_EVALUATORS, 'pass']);
  }

  hostNames(): string[] {
    return [...this.registered.keys()];
  }

  has(name: string): boolean {
    return BUILT_IN_EVALUATORS.includes(name) || this.registered.has(name);
  }

  /** Whatever goes wrong in a host's evaluator leaves the score failed, never the answer. */
  async evaluate(name: string, subject: EvaluatorSubject): Promise<Finding> {
    const evaluator = this.registered.get(name);
    try {
      const result = await withDeadline(evaluator?.timeoutSeconds ?? 60, subject.signal, (signal) =>
        evaluator?.evaluate({ ...subject, signal }),
      );
      return findingOf(EvaluatorResult.safeParse(result).data);
    } catch (error) {
      if (subject.signal.aborted) return { status: 'missing', reason: { code: 'judging.stopped' } };
      return { status: 'failed', reason: { code: 'judging.evaluator-failed', params: { detail: detailOf(error) } } };
    }
  }
}

function findingOf(result: EvaluatorResult | undefined): Finding {
  if (!result) return { status: 'failed', reason: { code: 'judging.evaluator-invalid' } };
  if (result === 'not-applicable') return { status: 'not-applicable' };
  const { passed, value = Number(passed), reason } = result;
  return {
    status: 'scored',
    passed,
    value,
    reason: reason ? { code: 'input.custom', params: { text: reason } } : undefined,
  };
}
