import { createHmac } from 'node:crypto';
import type { EventType, Settings, WebhookSettings } from '#contracts';
import type { Message } from '#i18n';
import { askedWaitMs, Poster, type Received, succeeded } from '#models';
import { proxyFor } from '#rules';
import { bodyOf, type Form } from './messages.ts';
import type { Delivery } from './outbox.ts';

const TIMEOUT_SECONDS = 10;
const MOST_REPLY_BYTES = 10_000;

export interface Failure {
  /** It quotes nothing of the reply, which may repeat the address. */
  reason: Message;
  askedMs?: number;
}

/** One webhook. Its address and secret never leave this class. */
export class Recipient {
  readonly tenants: WebhookSettings['tenants'];
  readonly events: EventType[];
  readonly #url: string;
  readonly #key?: Buffer;
  readonly #poster: Poster;
  private readonly form: Form;

  constructor(
    readonly name: string,
    { url, secret, tenants, events, format, language, proxy }: WebhookSettings,
    settings: Settings,
  ) {
    this.tenants = tenants;
    this.events = events;
    this.form = { format, language: language ?? settings.language, portalUrl: settings.portalUrl };
    this.#url = url;
    this.#key = secret === undefined ? undefined : Buffer.from(secret.slice('whsec_'.length), 'base64');
    this.#poster = new Poster(url, {
      maxReplyBytes: MOST_REPLY_BYTES,
      keepsConnections: false,
      proxy: proxyFor(url, settings.proxies, proxy),
    });
  }

  /** Gives nothing if it got through. */
  async send({ id, event, createdAt }: Delivery, signal: AbortSignal): Promise<Failure | undefined> {
    const body = JSON.stringify(bodyOf(event, createdAt, this.form));
    const timestamp = String(Math.floor(Date.now() / 1000));
    const signature =
      this.#key && createHmac('sha256', this.#key).update(`${id}.${timestamp}.${body}`).digest('base64');
    const headers = {
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      ...(signature && { 'webhook-signature': `v1,${signature}` }),
    };
    return failureIn(
      await this.#poster.post({ url: this.#url, headers, body, timeoutMs: TIMEOUT_SECONDS * 1000 }, [signal]),
    );
  }

  close(): void {
    this.#poster.close();
  }
}

function failureIn(received: Received): Failure | undefined {
  switch (received.kind) {
    // Only a success is read to its end.
    case 'too-large':
      return undefined;
    case 'aborted':
    case 'timed-out':
      return { reason: { code: 'webhooks.failure.timed-out', params: { seconds: TIMEOUT_SECONDS } } };
    case 'broken': {
      const params = { detail: /^\w+$/.test(received.code) ? received.code : 'ERROR' };
      const code = received.proxy ? 'webhooks.failure.proxy' : 'webhooks.failure.unreachable';
      return succeeded(received.status) ? undefined : { reason: { code, params } };
    }
    case 'reply': {
      const { status, headers } = received;
      const code = status < 400 ? 'webhooks.failure.redirect' : 'webhooks.failure.status';
      return succeeded(status) ? undefined : { reason: { code, params: { status } }, askedMs: askedWaitMs(headers) };
    }
  }
}
