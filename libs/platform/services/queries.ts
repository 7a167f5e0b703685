import { type FindOptionsWhere, IsNull } from 'typeorm';
import { EtterprovError, Name, parseField, VersionNumber, type Withdrawal } from '#contracts';
import type { Transaction } from '#database';
import { LISTED_WHEN, lockListing, refuseIfArchived } from './archive.ts';
import { ServiceRow, ServiceVersionRow } from './entities.ts';

export async function findService(transaction: Transaction, name: string): Promise<ServiceRow> {
  const row = await transaction.table(ServiceRow).findOneBy({ name: parseField('service', Name, name) });
  if (!row) throw new EtterprovError('service-not-found', { service: name });
  return row;
}

/** Makes those who publish the service, change its gate or archive it take turns, until the transaction ends. */
export async function lockService(
  transaction: Transaction,
  name: string,
  { evenIfArchived = false } = {},
): Promise<void> {
  await findService(transaction, name);
  await lockListing(transaction, { service: name });
  if (!evenIfArchived) await refuseIfArchived(transaction, { service: name });
}

/** Of those that are not archived. */
export function serviceNames(transaction: Transaction): Promise<string[]> {
  return transaction.column(`SELECT name FROM services WHERE ${LISTED_WHEN.exclude} ORDER BY name`);
}

type VersionFilter = FindOptionsWhere<ServiceVersionRow>;

/** The service's highest version, which is the baseline even if it is withdrawn, or the highest that meets a filter. */
export async function publishedVersion(
  transaction: Transaction,
  service: string,
  filter?: VersionFilter,
): Promise<ServiceVersionRow | null> {
  return (await publishedVersions(transaction, { ...filter, service }, 1))[0] ?? null;
}

/** The newest version that is not withdrawn. */
export async function versionInUse(transaction: Transaction, service: string): Promise<ServiceVersionRow | undefined> {
  return (await publishedVersion(transaction, service, { withdrawal: IsNull() })) ?? undefined;
}

export async function findPublished(
  transaction: Transaction,
  service: string,
  version: number | string,
): Promise<ServiceVersionRow> {
  await findService(transaction, service);
  const row = await publishedVersion(transaction, service, { version: parseField('version', VersionNumber, version) });
  if (!row) throw new EtterprovError('version-not-found', { service });
  return row;
}

/** Newest first. */
export function publishedVersions(
  transaction: Transaction,
  where: VersionFilter,
  take?: number,
): Promise<ServiceVersionRow[]> {
  return transaction.table(ServiceVersionRow).find({ where, order: { version: 'DESC' }, take });
}

export function insertPublished(transaction: Transaction, row: ServiceVersionRow): Promise<void> {
  return transaction.insert(ServiceVersionRow, row);
}

export async function markWithdrawn(
  transaction: Transaction,
  { service, version }: ServiceVersionRow,
  withdrawal: Withdrawal,
): Promise<void> {
  await transaction.table(ServiceVersionRow).update({ service, version }, { withdrawal });
}
