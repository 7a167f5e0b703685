import { type Proxies, RemoteRequest, type RemoteReply, type RemoteServiceSettings } from '#contracts';
import { parseJson } from '#models';
import { guessedCutOff, proxyFor } from '#rules';
import { sha256 } from '../../setup/index.ts';
import { type ServiceDescription, ServiceFailure, type ServiceRequest, type Task } from '../service-kind.ts';
import { Endpoint, TurnedAway } from './endpoint.ts';
import { mappedReply } from './mapped-reply.ts';
import { mappedRequest, templateOf } from './mapped-request.ts';
import { readReply } from './read-reply.ts';

export type Work =
  { phase: 'setup' | 'cleanup'; parameters: Record<string, unknown> } | ({ phase: 'step' } & ServiceRequest);

/** A service in another process, as the host has registered it. */
export class RemoteService {
  /** By environment. */
  private readonly endpoints = new Map<string, Endpoint>();

  constructor(
    private readonly name: string,
    private readonly settings: RemoteServiceSettings,
    private readonly proxies?: Proxies,
  ) {}

  isOpenTo(tenant: string): boolean {
    return this.settings.tenants?.includes(tenant) ?? true;
  }

  describe(revision = this.settings.revision): ServiceDescription {
    const { models, replaySafe, concurrency, output, uses, hooks, mapping, environments } = this.settings;
    // Where no reply can confirm the revision, the addresses are all that says what was tested.
    const isUnconfirmed = mapping !== undefined && mapping.response.revision === undefined;
    const addresses =
      isUnconfirmed &&
      Object.entries(environments)
        .map(([name, { url }]) => `${name} ${url}`)
        .toSorted();
    const isUnfounded = isUnconfirmed && revision !== this.settings.revision;
    const calling = [hooks, mapping && templateOf(mapping, models), mapping?.response, addresses];
    // Only where they are set, so that a mapping without them keeps the hash that it has had.
    const form = mapping?.api ?? mapping?.stream;
    return {
      models,
      revisions: { code: revision },
      texts: { calling: sha256(JSON.stringify(form ? [...calling, form] : calling)) },
      buildingBlocks: uses,
      replaySafe,
      concurrency,
      form: output,
      timeoutSeconds: { setup: null, step: null, cleanup: null },
      environments: Object.keys(environments),
      problems: isUnfounded ? [{ code: 'remote.unconfirmed-revision', at: { path: 'revision' } }] : [],
    };
  }

  /** Gives nothing for a hook that the service does not have. */
  async call(work: Work, task: Task, revision = this.settings.revision): Promise<RemoteReply | undefined> {
    const { hooks, mapping, models } = this.settings;
    const hasHooks = hooks && !mapping;
    if (work.phase !== 'step' && !hasHooks) return undefined;
    const endpoint = this.endpointFor(task);
    const { apiKey } = endpoint.address;
    if (apiKey) task.redact(apiKey);

    const timeoutSeconds = this.settings.timeoutSeconds[work.phase];
    // The schema leaves out what the task holds for this process alone.
    const request = RemoteRequest.parse({ ...task, ...work, protocol: 1, revision, timeoutSeconds });
    const sent = mapping && request.phase === 'step' ? mappedRequest(templateOf(mapping, models), request) : request;
    const isFirst = hasHooks ? work.phase === 'setup' : task.step === 1;
    const start = performance.now();
    // A service reports its calls in its reply, so a step without one stands for a call to its first model.
    const onCutOff = (): void => {
      const [model] = work.phase === 'step' ? models : [];
      const ms = Math.round(performance.now() - start);
      if (model) task.reportCall({ model, ms, cutOff: guessedCutOff(sent, ms) });
    };
    const received = await endpoint.send(sent, timeoutSeconds, task, onCutOff).catch((error: unknown) => {
      throw isFirst && error instanceof TurnedAway
        ? new ServiceFailure(error.reason, { ...error.effect, untouched: true })
        : error;
    });
    const reply = mapping
      ? mappedReply(mapping, received, {
          revision,
          models,
          cutOff: () => guessedCutOff(sent, performance.now() - start),
        })
      : { status: received.status, body: parseJson(received.text) };
    return readReply(reply, { revision, apiKey }, task);
  }

  private endpointFor({ environment }: Task): Endpoint {
    const { environments } = this.settings;
    const address = Object.hasOwn(environments, environment) && environments[environment];
    if (address) {
      const endpoint =
        this.endpoints.get(environment) ??
        new Endpoint(this.name, this.settings, address, proxyFor(address.url, this.proxies, address.proxy));
      this.endpoints.set(environment, endpoint);
      return endpoint;
    }
    const reason = { code: 'remote.error.no-address', params: { environment, service: this.name } } as const;
    throw new ServiceFailure(reason, { stop: { reason: 'spec-changed' } });
  }
}
