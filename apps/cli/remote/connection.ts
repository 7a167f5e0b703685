import { randomUUID } from 'node:crypto';
import type { Writable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { IDEMPOTENCY_KEY, methodAndPath, Problem, type ReplyOf, type Route, type RouteKey, ROUTES } from '#contracts';
import type { Message } from '#i18n';
import { proxiesIn, proxyFor, redacted } from '#rules';
import { Failure, verbatim } from '../failure.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { exchange, exchangeThrough, type Outgoing } from './exchange.ts';

const READ_TIMEOUT_MS = 60_000;
const CHANGE_TIMEOUT_MS = 600_000;
const LONGEST_PAUSE_MS = 5000;

type Values = Record<string, string | string[] | number | boolean | undefined>;

const Downloaded = z.literal('downloaded');

export const SAFE_TO_REPEAT: Message = { code: 'cli.remote.safe-to-repeat' };

/** The server refused the request. */
export class Refused extends Failure {
  constructor(
    readonly problem: Problem,
    advice: Message[],
  ) {
    super(verbatim(problem.title), [...problem.reasons.map(({ message }) => verbatim(message)), ...advice]);
  }
}

/** No answer, or one that may be different next time. */
class Trouble extends Failure {
  constructor(
    summary: Message,
    readonly mayHaveActed: boolean,
  ) {
    super(summary);
  }
}

/**
 * HTTP to one server. Reads are tried again for `patienceMs`. Changes are sent once, with a key in case a proxy repeats
 * one. `values` fill in the `:names` of a route's path, and the rest of them become the query.
 */
export class Connection {
  private readonly proxy?: string;

  constructor(
    private readonly terminal: Terminal,
    readonly url: string,
    readonly key: string | undefined,
    private readonly patienceMs: number,
    private readonly reason?: string,
  ) {
    const { proxies, problems } = proxiesIn(process.env, [url]);
    if (problems[0]) throw new Failure(problems[0]);
    this.proxy = proxyFor(url, proxies);
  }

  async read<Key extends RouteKey>(route: Key, values: object): Promise<ReplyOf<Key>> {
    let firstFailure: number | undefined;
    for (let tries = 1; ; tries++) {
      try {
        return await this.request(route, values, { timeoutMs: READ_TIMEOUT_MS });
      } catch (error) {
        firstFailure ??= performance.now();
        const left = firstFailure + this.patienceMs - performance.now();
        if (!(error instanceof Trouble) || left <= 0) throw error;
        if (tries === 4)
          this.terminal.note([`${this.terminal.explain(error.summary)} ${this.terminal.text('cli.remote.retrying')}`]);
        await setTimeout(Math.min(100 * 2 ** tries, LONGEST_PAUSE_MS, left));
      }
    }
  }

  /** Tried once, since a second try would follow what the first wrote. */
  async download(route: RouteKey, values: object, sink: Writable): Promise<void> {
    await this.request(route, values, { timeoutMs: READ_TIMEOUT_MS, sink });
  }

  async change<Key extends RouteKey>(
    route: Key,
    values: object,
    body: unknown,
    ifUncertain: Message,
  ): Promise<ReplyOf<Key>> {
    const isFile = body instanceof Uint8Array;
    try {
      return await this.request(route, values, {
        timeoutMs: CHANGE_TIMEOUT_MS,
        body: isFile ? body : JSON.stringify(body),
        headers: {
          'content-type': isFile ? 'application/octet-stream' : 'application/json',
          [IDEMPOTENCY_KEY]: randomUUID(),
        },
      });
    } catch (error) {
      if (!(error instanceof Trouble && error.mayHaveActed)) throw error;
      throw new Failure(error.summary, [{ code: 'cli.remote.uncertain' }, ifUncertain]);
    }
  }

  private async request<Key extends RouteKey>(
    route: Key,
    values: object,
    outgoing: Omit<Outgoing, 'method'>,
  ): Promise<ReplyOf<Key>> {
    const { url, key, proxy } = this;
    const declared: Route = ROUTES[route];
    const [method, path] = methodAndPath(route, declared);
    const headers = {
      ...outgoing.headers,
      'accept-language': this.terminal.language,
      ...(this.reason && { 'audit-reason': encodeURIComponent(this.reason) }),
      ...(key && { authorization: `Bearer ${key}` }),
    };
    const send = proxy ? exchangeThrough.bind(undefined, proxy) : exchange;
    const answer = await send(filledIn(url, path, values as Values), { ...outgoing, method, headers });
    if ('failure' in answer) {
      const code = answer.proxy ? 'cli.remote.proxy-failed' : 'cli.remote.no-answer';
      const summary: Message = { code, params: { url, detail: answer.failure } };
      throw answer.proxy === 'refused' ? new Failure(summary) : new Trouble(summary, answer.sent);
    }

    const { status, body } = answer;
    const schema = 'reply' in declared ? declared.reply : Downloaded;
    const value = status < 300 ? schema.safeParse(body) : undefined;
    if (value?.success) return value.data as ReplyOf<Key>;
    throw this.failureOf(status, body);
  }

  private failureOf(status: number, body: unknown): Failure {
    const params = { url: this.url, status };
    if (status < 300) return new Trouble({ code: 'cli.remote.not-etterprov', params }, true);
    if (status < 400) return new Failure({ code: 'cli.remote.redirect', params });
    if (status >= 500 || status === 408 || status === 429)
      return new Trouble({ code: 'cli.remote.server-error', params }, status >= 500);
    const problem = Problem.loose().safeParse(body).data;
    const advice: Message[] = status === 401 ? [{ code: this.key ? 'cli.remote.wrong-key' : 'cli.remote.no-key' }] : [];
    if (problem?.permission) advice.push({ code: 'cli.remote.permission', params: { key: problem.permission } });
    if (problem && problem.code !== 'not-found') return new Refused(redacted(problem, [this.key]), advice);
    return new Failure({ code: 'cli.remote.not-etterprov', params }, advice);
  }
}

function filledIn(url: string, pattern: string, values: Values): URL {
  const query = { ...values };
  const path = pattern.replaceAll(/:(\w+)/g, (_, name: string) => {
    delete query[name];
    return encodeURIComponent(String(values[name]));
  });
  const address = new URL(`${url}/api/${path}`);
  for (const [name, given = []] of Object.entries(query)) {
    for (const value of [given].flat()) address.searchParams.append(name, `${value}`);
  }
  return address;
}
