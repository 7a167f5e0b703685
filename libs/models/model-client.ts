import type { ConnectionSettings, ModelCall, ModelParameters, ModelSettings, Proxies } from '#contracts';
import type { Message } from '#i18n';
import { Channel } from './channel.ts';
import type { Completion, CompletionRequest } from './completion.ts';
import { CutPrompts } from './cut-prompts.ts';
import type { Outcome } from './outcome.ts';
import { problemsWith } from './problems.ts';
import { PromptCache } from './prompt-cache.ts';
import { type Prompt, promptFor } from './prompt.ts';
import { resolveConnection, type ResolvedModel, resolveRoute, type Route } from './routes.ts';
import { Throttle } from './throttle.ts';

export interface ModelClientSettings {
  connections: Record<string, ConnectionSettings>;
  models: Record<string, ModelSettings>;
  proxies?: Proxies;
  /** The most that is read of one HTTP reply. */
  maxReplyBytes: number;
  /** Wraps each completion, for tracing and metrics. */
  observe?: (model: string, complete: () => Promise<Completion>) => Promise<Completion>;
}

/** Calls the configured models. A model whose connection is not configured counts as unknown. */
export class ModelClient {
  private readonly channels = new Map<string, Channel>();
  private readonly models = new Map<
    string,
    { route: Route; channel: Channel; throttle: Throttle; cache: PromptCache; cuts: CutPrompts }
  >();
  private readonly observe: ModelClientSettings['observe'];
  private readonly closing = new AbortController();

  constructor({ connections, models, proxies, maxReplyBytes, observe }: ModelClientSettings) {
    this.observe = observe;
    for (const [name, settings] of Object.entries(connections)) {
      this.channels.set(
        name,
        new Channel(resolveConnection(name, settings, proxies), maxReplyBytes, this.closing.signal),
      );
    }
    for (const [name, settings] of Object.entries(models)) {
      const channel = settings.connection === undefined ? undefined : this.channels.get(settings.connection);
      if (!channel) continue;
      const route = resolveRoute(name, settings, channel.connection);
      this.models.set(name, {
        route,
        channel,
        throttle: new Throttle(route, channel.traffic),
        cache: new PromptCache(route),
        cuts: new CutPrompts(route),
      });
    }
  }

  /** Loads the SDKs ahead of the first call. A failure shows in that call. */
  async prepare(): Promise<void> {
    await Promise.allSettled([...this.channels.values()].map((channel) => channel.connect()));
  }

  /** Never rejects for anything that a provider does. */
  complete(request: CompletionRequest): Promise<Completion> {
    return this.observe?.(request.model, () => this.call(request)) ?? this.call(request);
  }

  private async call(request: CompletionRequest): Promise<Completion> {
    const calls: ModelCall[] = [];
    const model = this.models.get(request.model);
    if (!model) return { ending: 'failed', failure: 'unknown-model', reason: notConfigured(request.model), calls };
    const { route, channel, throttle, cache, cuts } = model;
    const [problem] = problemsWith(route, request.parameters ?? {});
    if (problem) return { ending: 'failed', failure: 'rejected', reason: problem, calls };

    const signals = [request.signal, this.closing.signal];
    const { tenant = '' } = request;
    const send = (prompt: Prompt): Promise<Outcome> =>
      throttle.send(tenant, signals, async () => {
        const outcome = await channel.tryOnce(route, prompt, signals, tenant);
        if (outcome.call) calls.push(outcome.call);
        return outcome;
      });
    const prompt = promptFor(route.model, request);
    const start = performance.now();
    const outcome = await cache.send(tenant, prompt, send);
    const ending = await cuts.endingOf(prompt, outcome, send);
    if (outcome.call?.ms !== undefined) request.onWait?.(performance.now() - start - outcome.call.ms);
    return { ...ending, calls };
  }

  /** What decides this model's behaviour, for the spec hash. Undefined for an unknown name. */
  resolve(model: string): ResolvedModel | undefined {
    return this.models.get(model)?.route.model;
  }

  /** How long each try may take. */
  timeoutMs(model: string): number {
    return this.models.get(model)?.route.connection.timeoutMs ?? Infinity;
  }

  /** Why these parameters cannot be sent to this model. None is ever dropped. */
  problemsWith(model: string, parameters: ModelParameters): Message[] {
    const route = this.models.get(model)?.route;
    return route ? problemsWith(route, parameters) : [notConfigured(model)];
  }

  /** Aborts the calls that are under way, and any later ones. */
  close(): void {
    this.closing.abort();
    for (const channel of this.channels.values()) channel.close();
  }
}

function notConfigured(model: string): Message {
  return { code: 'models.not-configured', params: { model } };
}
