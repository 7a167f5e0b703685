import type { KeyObject } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { MeterProvider, TracerProvider } from '@opentelemetry/api';
import type { z } from 'zod';
import { EtterprovError, parse, type Permission, Settings, type Wording } from '#contracts';
import type { DatabaseLocation } from '#database';
import type { Message } from '#i18n';
import { problemsWithCredentials, problemsWithSettings } from '#rules';
import { ed25519KeyIn } from './signing-key.ts';

export interface Access {
  tenant: string;
  actor: string;
  permissions: readonly Permission[];
  /** Shown above every page of the portal. */
  notice?: Wording;
  /** Links in the portal for going on in another role or agency. */
  accounts?: { label: Wording; url: string; current?: boolean }[];
}

export interface EvalOptions extends z.input<typeof Settings> {
  /**
   * Says who is calling, from the host's own request object, or gives nothing for a stranger. `tenant` is the one
   * that the request names, and a caller of any other is refused. The portal's first request may name none.
   */
  resolveAccess(
    request: { headers: IncomingHttpHeaders },
    tenant: string | undefined,
  ): Access | undefined | Promise<Access | undefined>;
  /** A PostgreSQL server where a URL is given, and otherwise the embedded database, in `.etterprov` by default. */
  database?: { url?: string; poolSize?: number; folder?: string };
  /** Processes that share a database take up each other's runs, unless they are given different queues. */
  queue?: string;
  /** False leaves the work that comes round by itself, such as expiry, to other processes. */
  schedules?: boolean;
  /** Where spans and metrics go. There are none without it. */
  telemetry?: { tracerProvider?: TracerProvider; meterProvider?: MeterProvider };
  /** A private Ed25519 key in PEM form, for signing evidence files. Without it, one is made and kept in the database. */
  signingKey?: string;
}

/** The host's options, checked. */
export class Configuration {
  readonly settings: Settings;
  readonly database: DatabaseLocation;
  readonly queue: string;
  readonly hasSchedules: boolean;
  readonly telemetry: NonNullable<EvalOptions['telemetry']>;
  readonly signingKey?: KeyObject;
  readonly resolveAccess: EvalOptions['resolveAccess'];

  constructor(options: Partial<EvalOptions> = {}) {
    const {
      resolveAccess,
      database,
      queue = 'evaluations',
      schedules = true,
      telemetry = {},
      signingKey,
      ...settings
    } = options;
    if (typeof resolveAccess !== 'function') refuseConfiguration([{ code: 'setup.no-resolver' }]);
    this.resolveAccess = resolveAccess;
    const { url, poolSize, folder = '.etterprov' } = database ?? {};
    this.database = url ? { url, poolSize } : { folder };
    this.queue = queue;
    this.telemetry = telemetry;
    this.settings = parse(Settings, settings, 'invalid-configuration');
    const problems = [...problemsWithSettings(this.settings), ...problemsWithCredentials(this.settings.connections)];
    this.hasSchedules = schedules && this.settings.role !== 'api';
    if (!url && this.settings.role !== 'all') problems.push({ code: 'setup.role-needs-server' });
    this.signingKey = signingKey === undefined ? undefined : ed25519KeyIn(signingKey);
    if (signingKey !== undefined && !this.signingKey) problems.push({ code: 'evidence.bad-signing-key' });
    if (problems.length > 0) refuseConfiguration(problems);
  }
}

export function refuseConfiguration(reasons: Message[]): never {
  throw new EtterprovError('invalid-configuration', {}, reasons);
}

export function unknownJudge({ judges }: Settings, judge: string): Message[] {
  return judges.includes(judge) ? [] : [{ code: 'setup.unknown-judge', params: { judge, judges: judges.join(', ') } }];
}

export function unknownEnvironment({ environments }: Settings, environment: string): Message[] {
  const params = { environment, environments: environments.join(', ') };
  return environments.includes(environment) ? [] : [{ code: 'setup.unknown-environment', params }];
}
