import { APIS } from './apis/index.ts';
import { entraTokens } from './entra.ts';
import { failed } from './failures.ts';
import { Limiter } from './limiter.ts';
import { type Outcome, outcomeOf } from './outcome.ts';
import { type Post, Poster } from './poster.ts';
import type { Prompt } from './prompt.ts';
import type { Connection, Route } from './routes.ts';
import { buildEnvelope, type Envelope, loadSdk, type Sdk } from './sdk.ts';
import { Traffic } from './throttle.ts';
import { NoToken, Tokens } from './tokens.ts';

const UNSENDABLE_IN_KEY = /[^\x20-\x7e]/;
/** A shorter one could be any part of a reply. */
const SHORTEST_HIDDEN_TOKEN = 8;
/** A tenant whose calls hang leaves some places for the others. */
const HELD_FOR_EACH_FREE = 8;

/** One connection's SDK client, tokens, sockets and limit. */
export class Channel {
  readonly traffic = new Traffic();
  private readonly poster: Poster;
  private readonly limiter: Limiter;
  private readonly tokens?: Tokens;
  /** By model, for the latest token. Building one takes longer than sending it. */
  private readonly envelopes = new Map<string, { token?: string; envelope: Envelope }>();
  private sdk?: Promise<Sdk>;

  constructor(
    readonly connection: Connection,
    maxReplyBytes: number,
    closing: AbortSignal,
  ) {
    this.poster = new Poster(connection.baseUrl, { maxReplyBytes, keepsConnections: true, proxy: connection.proxy });
    this.limiter = new Limiter({ size: connection.concurrency }, HELD_FOR_EACH_FREE);
    const { tokens } = connection;
    this.tokens = tokens && new Tokens(typeof tokens === 'function' ? tokens : entraTokens(tokens, closing));
  }

  /** Loads the SDK and builds its client. Nothing is sent. */
  connect(): Promise<Sdk> {
    return (this.sdk ??= loadSdk(this.connection));
  }

  /** Waits for the tenant's turn first. */
  async tryOnce(route: Route, prompt: Prompt, signals: AbortSignal[], tenant: string): Promise<Outcome> {
    const leave = await this.limiter.enter(tenant, signals);
    if (!leave) return { ending: failed(route, 'models.aborted') };
    try {
      return await (this.tokens
        ? this.sendWithToken(this.tokens, route, prompt, signals)
        : this.send(route, prompt, signals));
    } finally {
      leave();
    }
  }

  close(): void {
    this.poster.close();
  }

  /** A call whose token was refused has cost nothing, and is sent once more if a new token can be had. */
  private async sendWithToken(tokens: Tokens, route: Route, prompt: Prompt, signals: AbortSignal[]): Promise<Outcome> {
    const token = await tokens.get(signals);
    if (token instanceof NoToken) return unsent(route, token);
    const outcome = await this.send(route, prompt, signals, token);
    const { ending, call } = outcome;
    if (call || ending.ending !== 'failed' || ending.failure !== 'bad-key') return outcome;
    const renewed = await tokens.get(signals, token);
    if (renewed instanceof NoToken) return unsent(route, renewed);
    return renewed === token ? outcome : this.send(route, prompt, signals, renewed);
  }

  private async send(route: Route, prompt: Prompt, signals: AbortSignal[], token?: string): Promise<Outcome> {
    if (UNSENDABLE_IN_KEY.test(this.connection.apiKey ?? '')) return { ending: failed(route, 'models.bad-key') };
    const api = APIS[this.connection.api];
    let post: Post;
    try {
      let known = this.envelopes.get(prompt.model);
      if (!known || known.token !== token) {
        known = {
          token,
          envelope: await buildEnvelope(await this.connect(), this.connection, api.path, prompt.model, token),
        };
        this.envelopes.set(prompt.model, known);
      }
      post = { ...known.envelope, body: JSON.stringify(api.requestBody(prompt, route)) };
    } catch (error) {
      // Only the kind of error is told, as its message may hold a header from the environment.
      return { ending: failed(route, 'models.not-sent', (error as Error).name) };
    }
    const start = performance.now();
    const received = await this.poster.post(post, signals);
    if (token && token.length >= SHORTEST_HIDDEN_TOKEN && received.kind === 'reply')
      received.text = received.text.replaceAll(token, '[key]');
    return outcomeOf(route, prompt, received, performance.now() - start);
  }
}

function unsent(route: Route, { reason, detail, isPassing }: NoToken): Outcome {
  return { ending: failed(route, reason, detail), retry: isPassing ? { cause: 'passing-error' } : undefined };
}
