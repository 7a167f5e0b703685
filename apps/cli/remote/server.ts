import type { Writable } from 'node:stream';
import { z } from 'zod';
import { AttemptView, AuditReason, Label, pageOf, SessionView } from '#contracts';
import type { Message, MessageCode } from '#i18n';
import { Flag, LanguageOption, Text } from '../commands/options.ts';
import { type AttemptReader, shownAttempts } from '../content/shown-attempts.ts';
import { Failure } from '../failure.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { type Change, Connection, type Query } from './connection.ts';

/** How long a read is tried again. One who waits gives a server time to restart. */
const PATIENCE_SECONDS = { usual: 1, waiting: 120 };

const AttemptPage = pageOf(AttemptView);

export const RemoteOptions = LanguageOption.extend({
  url: Text.optional(),
  tenant: Label.optional(),
  json: Flag,
  reason: AuditReason.optional(),
});
export type RemoteOptions = z.infer<typeof RemoteOptions>;

/** One tenant on a server. Paths are from the tenant's root, and hold only names and ids that have been checked. */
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
    const tenant = options.tenant || ETTERPROV_TENANT || (await connection.read('session', SessionView)).tenant;
    return new Server(connection, tenant, options);
  }

  read<Value>(path: string, schema: z.ZodType<Value>, query?: Query): Promise<Value> {
    return this.connection.read(this.within(path), schema, query);
  }

  change<Value>(path: string, schema: z.ZodType<Value>, change: Change): Promise<Value> {
    return this.connection.change(this.within(path), schema, change);
  }

  download(path: string, query: Query, sink: Writable): Promise<void> {
    return this.connection.download(this.within(path), query, sink);
  }

  attempts(run: string, { includeContent }: { includeContent: boolean }): AttemptReader {
    return shownAttempts((query) => this.read(`eval-runs/${run}/attempts`, AttemptPage, query), {
      includeContent,
      secrets: [this.connection.key],
    });
  }

  private within(path: string): string {
    return `tenants/${encodeURIComponent(this.tenant)}/${path}`;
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

function shellWord(word: string): string {
  return /^[\p{L}\p{N}:/._-]+$/u.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
