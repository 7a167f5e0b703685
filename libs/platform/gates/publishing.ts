import { Injectable } from '@nestjs/common';
import canonicalize from 'canonicalize';
import { IsNull, LessThan } from 'typeorm';
import {
  EtterprovError,
  NewVersion,
  type Page,
  parse,
  Release,
  VersionQuery,
  type VersionSummary,
  type VersionView,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { type Caller, demand } from '../access/index.ts';
import { audit } from '../audit/index.ts';
import { announce } from '../events/index.ts';
import { toPage } from '../http/index.ts';
import {
  findPublished,
  findService,
  insertPublished,
  lockService,
  obstaclesTo,
  publishedVersion,
  publishedVersions,
  Specs,
} from '../services/index.ts';
import { Decider } from './decider.ts';
import { ReleaseDigester, ReleaseSigner, type UnsignedRelease } from './release-signer.ts';
import { liveDecisionView, versionSummary, versionView } from './views.ts';

@Injectable()
export class Publishing {
  constructor(
    private readonly database: Database,
    private readonly specs: Specs,
    private readonly decider: Decider,
    private readonly digester: ReleaseDigester,
    private readonly signer: ReleaseSigner,
  ) {}

  /**
   * Decides and writes the version in one transaction, for exactly the spec that is named. A spec that is already the
   * published version gives that version again, with any override that it has.
   */
  async publish(caller: Caller, service: string, request: NewVersion): Promise<VersionView> {
    demand(caller, 'publish');
    const { specHash, riskNote, override } = parse(NewVersion, request);
    if (override) demand(caller, 'override-gates');
    const spec = await this.specs.find(caller.tenant, service, specHash);
    const obstacles = obstaclesTo(spec);
    if (obstacles.length > 0) throw new EtterprovError('cannot-publish', { service }, obstacles);

    return this.digester.inTenant(caller.tenant, async (transaction, digest) => {
      await lockService(transaction, service);
      const latest = await publishedVersion(transaction, service);
      const grounds = await this.decider.grounds(transaction, service, spec);
      const { decision } = grounds;
      const passed = decision.verdict === 'pass';
      if (!passed && !override) {
        throw new EtterprovError('gate-not-passed', {}, [decision.reason], {
          decision: await liveDecisionView(transaction, caller, decision),
        });
      }
      if (latest?.specHash === specHash && !latest.withdrawal) return versionView(caller, latest);

      const riskConfirmation = { confirmedBy: caller.actor, confirmedAt: decision.decidedAt, note: riskNote };
      const row = {
        service,
        version: (latest?.version ?? 0) + 1,
        specHash,
        spec: { ...spec.written, riskConfirmation },
        decision,
        override: passed ? null : (override ?? null),
        recorded: false,
        publishedBy: caller.actor,
        publishedAt: new Date(decision.decidedAt),
        withdrawal: null,
      };
      return this.insertVersion(transaction, caller, { row, spec, grounds: await digest(grounds) });
    });
  }

  /**
   * For a host with its own versions and publishing: records a release that has happened, with the decision as it
   * stands. It can be called again, and in any order. It has no route, since it would be a way around the gate.
   */
  async record(caller: Caller, service: string, release: Release): Promise<VersionView> {
    demand(caller, 'publish');
    const { version, spec: written, publishedAt = new Date() } = parse(Release, release);
    const spec = await this.specs.save(caller, service, written);

    return this.digester.inTenant(caller.tenant, async (transaction, digest) => {
      await lockService(transaction, service, { evenIfArchived: true });
      const known = await publishedVersion(transaction, service, { version });
      if (known) {
        // The same text may resolve to another hash today.
        const isSame = known.specHash === spec.hash || canonicalize(known.spec) === canonicalize(written);
        if (!isSame) throw new EtterprovError('release-conflict', { version });
        return versionView(caller, known);
      }
      const isLatest = version > ((await publishedVersion(transaction, service))?.version ?? 0);
      const grounds = isLatest ? await this.decider.grounds(transaction, service, spec) : undefined;
      const row = {
        service,
        version,
        specHash: spec.hash,
        spec: written,
        decision: grounds?.decision ?? null,
        override: null,
        recorded: true,
        publishedBy: caller.actor,
        publishedAt,
        withdrawal: null,
      };
      return this.insertVersion(transaction, caller, { row, spec, grounds: grounds && (await digest(grounds)) });
    });
  }

  async version(caller: Caller, service: string, version: number | string): Promise<VersionView> {
    demand(caller, 'view');
    return versionView(
      caller,
      await this.database.inTenant(caller.tenant, (transaction) => findPublished(transaction, service, version)),
    );
  }

  /** Newest first. Withdrawn ones are left out unless they are asked for, so the first is the version in use. */
  async versions(caller: Caller, service: string, query: VersionQuery = {}): Promise<Page<VersionSummary>> {
    demand(caller, 'view');
    const { limit, cursor, withdrawn } = parse(VersionQuery, query);
    const rows = await this.database.inTenant(caller.tenant, async (transaction) => {
      await findService(transaction, service);
      const where = {
        service,
        ...(cursor && { version: LessThan(Number(cursor)) }),
        ...(withdrawn === 'exclude' && { withdrawal: IsNull() }),
      };
      return publishedVersions(transaction, where, limit + 1);
    });
    return toPage(rows, limit, 'version', versionSummary);
  }

  private async insertVersion(
    transaction: Transaction,
    caller: Caller,
    release: UnsignedRelease,
  ): Promise<VersionView> {
    const { row } = release;
    const sign = await this.signer.prepare(transaction, release);
    await insertPublished(transaction, row);
    const { service, version, specHash, decision, override, recorded } = row;
    const entry = {
      subject: { service, version },
      details: { specHash, verdict: decision?.verdict, gateVersion: decision?.gateVersion },
    };
    const event = { service, specHash, version, actor: caller.actor, verdict: decision?.verdict ?? null };
    if (override) announce(transaction, 'gate-overridden', { ...event, reason: override.reason });
    announce(transaction, 'version-published', event);
    if (override) await audit(transaction, caller, { ...entry, action: 'gate-overridden', reason: override.reason });
    await audit(transaction, caller, { ...entry, action: recorded ? 'release-recorded' : 'version-published' });
    await sign();
    return versionView(caller, row);
  }
}
