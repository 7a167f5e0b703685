import type { z } from 'zod';
import { EtterprovError, type JudgeReliance, type RelianceQuery } from '#contracts';
import type { Transaction } from '#database';
import { toPage } from '../http/index.ts';
import { findRun, type RunRow, RUNS } from '../runs/index.ts';
import { RELEASES } from '../services/index.ts';
import { identityView, withCalibration } from './of-run.ts';

const IDENTITY_ID = /^[0-9a-f]{12}$/;

/** Finds a panel's members too. Searching the text is many times faster than parsing each run's JSON. */
const JUDGED_BY = `strpos(progress::text, '"id":"' || $1 || '"') > 0`;

type Run = Pick<RunRow, 'id' | 'service' | 'specHash' | 'testSet' | 'state' | 'progress' | 'createdAt'>;
type Release = Omit<JudgeReliance['releases'][number], 'publishedAt'> & { publishedAt: Date };

export async function relianceOn(
  transaction: Transaction,
  id: string,
  { cursor, limit }: z.output<typeof RelianceQuery>,
): Promise<JudgeReliance> {
  const [latest] = IDENTITY_ID.test(id) ? await runsJudgedBy(transaction, id, 1) : [];
  const found = latest?.progress.judging.identities
    .flatMap((identity) => [identity, ...(identity.members ?? [])])
    .find((identity) => identity.id === id);
  const [judge] = found ? await withCalibration(transaction, [identityView(found)]) : [];
  if (!judge) throw new EtterprovError('not-found');

  const before = cursor && (await findRun(transaction, cursor)).seq;
  const page = toPage(
    await runsJudgedBy(transaction, id, limit + 1, before),
    limit,
    'id',
    ({ progress, createdAt, ...run }) => ({
      ...run,
      counts: progress.counts,
      onPanel: !progress.judging.identities.some((identity) => identity.id === id),
      createdAt: createdAt.toISOString(),
    }),
  );
  const releases = await releasesResting(transaction, id);
  return {
    judge,
    releases: releases.map((release) => ({ ...release, publishedAt: release.publishedAt.toISOString() })),
    ...page,
  };
}

function runsJudgedBy(transaction: Transaction, id: string, limit: number, before?: string): Promise<Run[]> {
  return transaction.rows(
    `SELECT id, service, spec_hash AS "specHash", test_set AS "testSet", state, progress, created_at AS "createdAt"
     FROM ${RUNS} WHERE ${JUDGED_BY} AND ($3::bigint IS NULL OR seq < $3) ORDER BY seq DESC LIMIT $2`,
    [id, limit, before],
  );
}

function releasesResting(transaction: Transaction, id: string): Promise<Release[]> {
  return transaction.rows(
    `SELECT service, version, override IS NOT NULL AS overridden, withdrawal IS NOT NULL AS withdrawn,
       published_by AS "publishedBy", published_at AS "publishedAt"
     FROM ${RELEASES}
     WHERE EXISTS (
       SELECT FROM json_array_elements(decision->'rules') AS rule,
         jsonb_array_elements_text((rule->'runs')::jsonb || (rule->'baselineRuns')::jsonb) AS read (run)
       JOIN ${RUNS} ON runs.id = read.run::uuid WHERE ${JUDGED_BY}
     ) ORDER BY published_at DESC`,
    [id],
  );
}
