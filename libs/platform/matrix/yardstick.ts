import { LessThanOrEqual } from 'typeorm';
import type { MatrixView, Withdrawal } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { currentGate } from '../gates/index.ts';
import { publishedVersion, RELEASES } from '../services/index.ts';
import { findVersion } from '../test-sets/index.ts';
import type { MatrixRow } from './entities.ts';

export interface Yardstick extends Pick<MatrixView, 'gateVersion' | 'baselineVersion'> {
  /** What has changed since, so that the gate may now say something else. */
  outdated: Message[];
}

/** What a matrix's verdicts were measured against, when it ended. */
export async function yardstickOf(transaction: Transaction, { service, plan, endedAt }: MatrixRow): Promise<Yardstick> {
  if (!endedAt) return { gateVersion: null, baselineVersion: null, outdated: [] };
  const gate = await currentGate(transaction, service, endedAt);
  const compares = gate?.gate.rules.some(({ kind }) => kind === 'no-regression');
  const baseline = compares
    ? await publishedVersion(transaction, service, { publishedAt: LessThanOrEqual(endedAt) })
    : null;

  const outdated: Message[] = [];
  if ((await currentGate(transaction, service))?.version !== gate?.version)
    outdated.push({ code: 'matrix.outdated.gate' });
  for (const [testSet, version] of new Map(plan.cells.map((cell) => [cell.testSet, cell.version])))
    if ((await findVersion(transaction, testSet)).version !== version)
      outdated.push({ code: 'matrix.outdated.test-set', params: { testSet } });
  const published = compares ? await publishedVersion(transaction, service) : null;
  if (published && published.specHash !== baseline?.specHash)
    outdated.push({ code: 'matrix.outdated.published', params: { version: published.version } });
  const withdrawals = await transaction.rows<{ version: number; withdrawal: Withdrawal }>(
    `SELECT version, withdrawal FROM ${RELEASES} WHERE service = $1 AND withdrawal IS NOT NULL ORDER BY version`,
    [service],
  );
  for (const { version, withdrawal } of withdrawals)
    if (new Date(withdrawal.withdrawnAt) > endedAt)
      outdated.push({ code: 'matrix.outdated.withdrawn', params: { version } });
  return { gateVersion: gate?.version ?? null, baselineVersion: baseline?.version ?? null, outdated };
}
