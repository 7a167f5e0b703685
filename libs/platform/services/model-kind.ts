import { Injectable } from '@nestjs/common';
import { type Answer, ModelSpec } from '#contracts';
import { inEveryLanguage } from '#i18n';
import type { CompletionRequest } from '#models';
import { outputOf, saidIn, unknownModels } from '#rules';
import { ModelPolicy, Models, stopFor } from '../model-policy/index.ts';
import {
  RegisterServiceKind,
  type ServiceDescription,
  ServiceFailure,
  type ServiceKind,
  type ServiceRequest,
  type Task,
} from './service-kind.ts';

/** The built-in kind: a model with instructions, parameters and fallbacks. */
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
    const offered = Object.fromEntries(this.policy.models(tenant).map((name) => [name, {}]));
    const problems = [
      ...unknownModels(
        { models: offered },
        models.filter((name) => this.policy.permits(tenant, name)),
      ),
      ...configured.flatMap((name) => this.models.client.problemsWith(name, parameters)),
    ];
    return { models, problems, form: output, buildingBlocks: uses, replaySafe: true, timeoutSeconds: { step: null } };
  }

  invoke(spec: ModelSpec, { history, ...said }: ServiceRequest, task: Task): Promise<Answer> {
    const earlier = history.flatMap((step): CompletionRequest['messages'] => [
      { role: 'user', content: saidIn(step) },
      { role: 'assistant', content: outputOf(step.answer) },
    ]);
    const request: CompletionRequest = {
      model: spec.model,
      instructions: spec.instructions || undefined,
      messages: [...earlier, { role: 'user', content: saidIn(said) }],
      parameters: spec.parameters,
      json: spec.output.type === 'json' ? { name: 'answer', schema: spec.output.schema } : undefined,
      signal: task.signal,
    };
    return this.ask(request, spec.fallbacks, task);
  }

  private async ask(request: CompletionRequest, fallbacks: string[], task: Task): Promise<Answer> {
    const completion = await this.models.client.complete(request);
    for (const call of completion.calls) task.reportCall(call);
    if (completion.ending === 'answered') return { text: completion.text, reasoning: completion.reasoning };
    if (completion.ending === 'refused') return { text: completion.text, refused: true };

    const stop = stopFor(completion.failure, request.model);
    const [model, ...rest] = fallbacks;
    if (model && !stop && !task.signal.aborted) return this.ask({ ...request, model }, rest, task);
    const unavailableModel = completion.failure === 'unavailable' ? request.model : undefined;
    throw new ServiceFailure(completion.reason, { stop, unavailableModel });
  }
}
