import type { RemoteAddress, RemoteServiceSettings, Stop, StopReason } from '#contracts';
import type { Message } from '#i18n';
import { anyAborted, askedWaitMs, Poster, type Received, type Reply, type Retry, RetryPlan, wait } from '#models';
import { ServiceFailure, type Task } from '../service-kind.ts';

const REFUSALS = new Map<number, StopReason>([
  [401, 'service-bad-key'],
  [403, 'service-bad-key'],
  [404, 'service-not-there'],
  [405, 'service-not-there'],
  [429, 'service-unavailable'],
]);
const GATEWAY_ERRORS = [502, 503, 504];

/** The service is certain not to have acted on the request. */
export class TurnedAway extends ServiceFailure {}

/** One remote service at one address. */
export class Endpoint {
  private readonly poster: Poster;
  private readonly headers: Record<string, string>;

  constructor(
    private readonly name: string,
    private readonly settings: RemoteServiceSettings,
    readonly address: RemoteAddress,
    proxy: string | undefined,
  ) {
    const { apiKey } = address;
    const { keyHeader, api, stream } = settings.mapping ?? {};
    this.headers = {
      ...(api && { accept: 'application/json, text/event-stream' }),
      ...(stream && { accept: 'text/event-stream, application/json' }),
      ...(apiKey && (keyHeader ? { [keyHeader.toLowerCase()]: apiKey } : { authorization: `Bearer ${apiKey}` })),
    };
    // Where a kept connection breaks, nobody can tell whether the request got through.
    this.poster = new Poster(address.url, { maxReplyBytes: settings.maxReplyBytes, keepsConnections: false, proxy });
  }

  /** By the protocol, a refusal comes before any work. Another endpoint may be passing on its provider's, half way. */
  private get refusesFirst(): boolean {
    return !this.settings.mapping;
  }

  /**
   * Gives the service's own reply, whatever it says, or throws a `ServiceFailure`.
   * `onCutOff` is told where the service may be at work on a request that gets no reply.
   */
  async send(body: unknown, seconds: number, task: Task, onCutOff: () => void): Promise<Reply> {
    const received = await this.deliver(JSON.stringify(body), seconds, task);
    if (received.kind !== 'reply' && received.connected) onCutOff();
    task.signal.throwIfAborted();
    const proxyFailed = received.kind === 'broken' && received.proxy && 'remote.error.proxy-failed';
    if (received.kind !== 'reply' && !received.connected) {
      const params = { detail: received.kind === 'broken' ? received.code : 'ETIMEDOUT' };
      throw new TurnedAway(
        { code: proxyFailed || 'remote.error.unreachable', params },
        proxyFailed ? this.stopping('proxy-refused', params) : this.stopping('service-unavailable'),
      );
    }
    switch (received.kind) {
      case 'too-large':
        throw new ServiceFailure({ code: 'remote.error.too-large', params: { max: this.settings.maxReplyBytes } });
      case 'aborted':
      case 'timed-out':
        throw new ServiceFailure({ code: 'runs.error.timed-out', params: { seconds } });
      case 'broken':
        throw new ServiceFailure({ code: proxyFailed || 'remote.error.broken', params: { detail: received.code } });
      case 'reply':
        return this.ownReply(received);
    }
  }

  private async deliver(body: string, seconds: number, task: Task): Promise<Received> {
    const { retry: { times = 3, firstWaitMs = 500 } = {} } = this.settings;
    const plan = new RetryPlan({ times, firstWaitMs });
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), seconds * 1000);
    const signals = [task.signal, deadline.signal];
    try {
      for (;;) {
        const received = await this.poster.post({ url: this.address.url, headers: this.headers, body }, signals);
        const retry = this.retryAfter(received);
        const waitMs = retry && plan.nextWaitMs(retry);
        if (waitMs === undefined) return received;
        await wait(waitMs, signals);
        task.reportWait(waitMs);
        if (anyAborted(signals)) return received;
      }
    } finally {
      clearTimeout(timer);
    }
  }

  /** Unless the service is replay-safe, only what it is certain not to have acted on is sent again. */
  private retryAfter(received: Received): Retry | undefined {
    const { replaySafe } = this.settings;
    if (received.kind === 'broken' && received.proxy === 'refused') return undefined;
    if (received.kind === 'broken') return replaySafe || !received.connected ? { cause: 'passing-error' } : undefined;
    if (received.kind !== 'reply') return undefined;
    const askedMs = askedWaitMs(received.headers);
    if (received.status === 429) return replaySafe || this.refusesFirst ? { cause: 'rate-limit', askedMs } : undefined;
    return replaySafe && GATEWAY_ERRORS.includes(received.status) ? { cause: 'passing-error', askedMs } : undefined;
  }

  private ownReply(reply: Reply): Reply {
    const { status } = reply;
    const reason: Message = { code: 'remote.error.status', params: { status } };
    const refusal = REFUSALS.get(status);
    if (refusal)
      throw new (this.refusesFirst ? TurnedAway : ServiceFailure)(reason, this.stopping(refusal, { status }));
    if (status >= 300 && status < 400) throw new ServiceFailure(reason, this.stopping('service-not-there', { status }));
    if (GATEWAY_ERRORS.includes(status)) throw new ServiceFailure({ code: 'remote.error.gateway', params: { status } });
    return reply;
  }

  private stopping(reason: StopReason, params?: Stop['params']): { stop: Stop } {
    return { stop: { reason, params: { ...params, service: this.name } } };
  }
}
