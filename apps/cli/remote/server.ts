import type { Writable } from 'node:stream';
import { z } from 'zod';
import {
  type AskingRoute,
  AuditReason,
  type BodyOf,
  type ChangingRoute,
  type DownloadRoute,
  Label,
  type ReadRoute,
  type ReplyOf,
  type ValuesOf,
} from '#contracts';
import type { Message, MessageCode } from '#i18n';
import { Flag, LanguageOption, Text } from '../commands/options.ts';
import { type AttemptReader, shownAttempts } from '../content/shown-attempts.ts';
import { Failure } from '../failure.ts';
import { shellWord } from '../terminal/shell-word.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { refuseIfOnBranch } from './branch.ts';
import { Connection, SAFE_TO_REPEAT } from './connection.ts';

/** How long a read is tried again. One who waits gives a server time to restart. */
const PATIENCE_SECONDS = { usual: 1, waiting: 120 };

export const RemoteOptions = LanguageOption.extend({
  url: Text.optional(),
  tenant: Label.optional(),
  json: Flag,
  reason: AuditReason.optional(),
});
export type RemoteOptions = z.infer<typeof RemoteOptions>;

type Change<Key extends ChangingRoute> = ValuesOf<Key> & {
  /** How the user can find out whether the change was made, if no answer comes. */
  ifUncertain: Message;
} & (BodyOf<Key> extends void ? { body?: never } : { body: BodyOf<Key> });

/** One tenant on a server. The names and ids that go into a path must have been checked. */
export class Server {
  private constructor(
    readonly connection: Connection,
    readonly tenant: string,
    private readonly options: RemoteOptions,
  ) {}

  static async connect(
    terminal: Terminal,
    options: RemoteOptions,
    { wait = false, timeout = Infinity } = {},
  ): Promise<Server> {
    const patienceMs = 1000 * (wait ? Math.min(PATIENCE_SECONDS.waiting, timeout) : PATIENCE_SECONDS.usual);
    const { ETTERPROV_URL, ETTERPROV_TENANT, ETTERPROV_API_KEY } = process.env;
    const url = addressOf(options.url ?? ETTERPROV_URL);
    const connection = new Connection(terminal, url, keyOf(ETTERPROV_API_KEY), patienceMs, options.reason);
    const tenant = options.tenant || ETTERPROV_TENANT || (await connection.read('GET /session', {})).tenant;
    return new Server(connection, tenant, options);
  }

  read<Key extends ReadRoute>(route: Key, values: ValuesOf<Key>): Promise<ReplyOf<Key>> {
    return this.connection.read(route, { ...values, tenant: this.tenant });
  }

  ask<Key extends AskingRoute>(route: Key, values: ValuesOf<Key>, body: BodyOf<Key>): Promise<ReplyOf<Key>> {
    return this.connection.change(route, { ...values, tenant: this.tenant }, body, SAFE_TO_REPEAT);
  }

  change<Key extends ChangingRoute>(route: Key, { body, ifUncertain, ...values }: Change<Key>): Promise<ReplyOf<Key>> {
    refuseIfOnBranch(route);
    return this.connection.change(route, { ...values, tenant: this.tenant }, body ?? {}, ifUncertain);
  }

  download<Key extends DownloadRoute>(route: Key, values: ValuesOf<Key>, sink: Writable): Promise<void> {
    return this.connection.download(route, { ...values, tenant: this.tenant }, sink);
  }

  attempts(run: string, { includeContent }: { includeContent: boolean }): AttemptReader {
    return shownAttempts((query) => this.read('GET /eval-runs/:run/attempts', { run, ...query }), {
      includeContent,
      secrets: [this.connection.key],
    });
  }

  /** The address of a page in the portal. */
  link(page: string): string {
    return `${this.connection.url}#/${encodeURIComponent(this.tenant)}/${encodeURI(page)}`;
  }

  /** A message that ends in a command for this server, ready to be pasted. */
  advice(code: MessageCode, command: string): Message {
    const { url, tenant } = this.options;
    const words = [...(url ? ['--url', this.connection.url] : []), ...(tenant ? ['--tenant', tenant] : [])];
    return { code, params: { command: ['etterprov', command, ...words.map(shellWord)].join(' ') } };
  }
}

/** A refusal never repeats the address, which may hold a password. */
function addressOf(given: string | undefined): string {
  if (!given) throw new Failure({ code: 'cli.remote.no-url' });
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new Failure({ code: 'cli.remote.bad-url' });
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function keyOf(given = ''): string | undefined {
  if (/[^ -~]/.test(given.trim())) throw new Failure({ code: 'cli.remote.bad-key' });
  return given.trim() || undefined;
}
