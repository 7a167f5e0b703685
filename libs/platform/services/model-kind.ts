import { Injectable } from '@nestjs/common';
import { type Answer, ModelSpec, type ToolEvent } from '#contracts';
import { inEveryLanguage } from '#i18n';
import type { CompletionRequest, Turn } from '#models';
import { outputOf, saidIn, unknownModels } from '#rules';
import { ModelPolicy, Models, stopFor } from '../model-policy/index.ts';
import { earlierRounds, scriptedRound } from './scripted-tools.ts';
import {
  RegisterServiceKind,
  type ServiceDescription,
  ServiceFailure,
  type ServiceKind,
  type ServiceRequest,
  type Task,
} from './service-kind.ts';

/** The built-in kind: a model with instructions, parameters, fallbacks and scripted tools. */
@RegisterServiceKind()
@Injectable()
export class ModelKind implements ServiceKind<ModelSpec> {
  readonly name = 'model';
  readonly spec = ModelSpec;
  readonly wording = {
    title: inEveryLanguage('services.model-kind.title'),
    description: inEveryLanguage('services.model-kind.description'),
  };

  constructor(
    private readonly models: Models,
    private readonly policy: ModelPolicy,
  ) {}

  describe({ model, fallbacks, parameters, output, uses }: ModelSpec, tenant: string): ServiceDescription {
    const models = [...new Set([model, ...fallbacks])];
    const configured = models.filter((name) => this.models.client.resolve(name));
    const permitted = models.filter((name) => this.policy.permits(tenant, name));
    const problems = [
      ...unknownModels(this.policy.models(tenant), permitted),
      ...configured.flatMap((name) => this.models.client.problemsWith(name, parameters)),
    ];
    return {
      models,
      problems,
      form: output,
      buildingBlocks: uses,
      replaySafe: true,
      concurrency: Infinity,
      timeoutSeconds: { step: null },
    };
  }

  withModel(spec: ModelSpec, model: string): ModelSpec {
    return { ...spec, model, fallbacks: [] };
  }

  invoke(spec: ModelSpec, { history, ...said }: ServiceRequest, task: Task): Promise<Answer> {
    const earlier = history.flatMap((step, index): Turn[] => [
      { role: 'user', content: saidIn(step) },
      ...earlierRounds(index, step.answer.tools),
      { role: 'assistant', content: outputOf(step.answer) },
    ]);
    return this.ask(spec, [...earlier, { role: 'user', content: saidIn(said) }], task);
  }

  /** A fallback begins the step again, as it cannot use another model's reasoning. That one's tool calls still count. */
  private async ask(spec: ModelSpec, conversation: Turn[], task: Task, tools: ToolEvent[] = []): Promise<Answer> {
    const { model, fallbacks } = spec;
    const thoughts: string[] = [];
    const texts: string[] = [];
    const request = {
      ...requestFor(spec, [...conversation], task.signal),
      tenant: task.tenant,
      onWait: (ms: number) => task.reportWait(ms),
    };
    for (let round = 1; ; round++) {
      const completion = await this.models.client.complete(request);
      for (const call of completion.calls) task.reportCall(call);
      if (completion.ending === 'failed') {
        const stop = stopFor(completion, model);
        const [next, ...rest] = fallbacks;
        if (next && !stop && !task.signal.aborted)
          return this.ask({ ...spec, model: next, fallbacks: rest }, conversation, task, tools);
        throw new ServiceFailure(completion.reason, { stop }, tools.length > 0 ? tools : undefined);
      }

      // What the model says on its way to a tool is no part of the answer, but a user may be shown it.
      texts.push(completion.rawText || completion.text);
      const rawText = texts.filter(Boolean).join('\n\n');
      const answer = {
        text: completion.text,
        rawText: rawText === completion.text ? undefined : rawText,
        tools: spec.tools.length > 0 ? tools : undefined,
      };
      if (completion.ending === 'refused') return { ...answer, refused: true };
      const { reasoning, wanted } = completion;
      if (reasoning) thoughts.push(reasoning);
      if (!wanted) return { ...answer, reasoning: thoughts.join('\n\n') };

      if (round > spec.maxToolRounds) {
        const params = { model, max: spec.maxToolRounds, tool: wanted.calls.at(-1)?.name.slice(0, 64) ?? '' };
        throw new ServiceFailure({ code: 'models.too-many-rounds', params }, {}, tools);
      }
      const made = scriptedRound(spec.tools, wanted);
      tools.push(...made.events);
      request.messages.push(made.turn);
    }
  }
}

function requestFor(spec: ModelSpec, messages: Turn[], signal: AbortSignal): CompletionRequest {
  return {
    model: spec.model,
    instructions: spec.instructions || undefined,
    messages,
    tools: spec.tools.map(({ results: _results, ...tool }) => tool),
    parameters: spec.parameters,
    json: spec.output.type === 'json' ? { name: 'answer', schema: spec.output.schema } : undefined,
    signal,
  };
}
