import { MoreThanOrEqual } from 'typeorm';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { publishedVersions, type ServiceVersionRow, versionInUse } from '../services/index.ts';
import type { Subject } from './evidence-reader.ts';

/** What withdrawals add to a gate. They take nothing from it, so none can turn a refusal into a pass. */
export interface Withdrawn {
  /** The spec itself is withdrawn, and has not been published again. */
  obstacle?: Message;
  /** Where the latest version is withdrawn: those before it, back to the one in use. The spec must hold against each. */
  baselines: ServiceVersionRow[];
  notices: Message[];
}

export async function withdrawnFor(transaction: Transaction, subject: Subject): Promise<Withdrawn> {
  const { service, specHash, published } = subject;
  const own = published ? await publishedVersions(transaction, { service, specHash }) : [];
  const withdrawn = own.find(({ withdrawal }) => withdrawal);
  const baselines = await earlierBaselines(transaction, subject);

  const notices: Message[] = [];
  if (withdrawn) notices.push({ code: 'gates.notice.was-withdrawn', params: { version: withdrawn.version } });
  if (baselines) {
    const versions = [published, ...baselines].map((each) => each?.version).join(', ');
    notices.push({ code: 'gates.notice.withdrawn-baseline', params: { versions } });
  }
  return {
    obstacle: own[0]?.withdrawal ? { code: 'gates.reason.withdrawn', params: { version: own[0].version } } : undefined,
    baselines: baselines ?? [],
    notices,
  };
}

async function earlierBaselines(
  transaction: Transaction,
  { service, specHash, gate, published }: Subject,
): Promise<ServiceVersionRow[] | undefined> {
  if (!published?.withdrawal || !gate.rules.some(({ kind }) => kind === 'no-regression')) return undefined;
  const from = (await versionInUse(transaction, service))?.version ?? 0;
  const versions = await publishedVersions(transaction, { service, version: MoreThanOrEqual(from) });
  return versions.filter((each) => each.version !== published.version && each.specHash !== specHash);
}
