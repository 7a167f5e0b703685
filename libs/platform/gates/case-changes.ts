import type { Acceptance, Objection, Rule } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { type EarlierCases, isUnderBarOn, keptCases, lostCases, type Measurer } from '#rules';
import { LABELS } from '../review/index.ts';
import { ATTEMPTS, RUNS } from '../runs/index.ts';
import { RELEASES } from '../services/index.ts';
import { caseAt, caseGroups, caseKinds, counterparts, type TestSetVersionRow, VERSIONS } from '../test-sets/index.ts';
import { knownBy } from './branches.ts';
import { versionAt, versionsSince } from './earlier-versions.ts';
import type { ReadEvidence, Subject } from './evidence-reader.ts';
import type { People } from './people.ts';

/** A condition on an acceptance. That of a branch's version counts only where `$3` is that very version. */
const COUNTS = `version IN (SELECT version FROM ${VERSIONS} WHERE test_set = $2 AND (branch IS NULL OR version = $3))`;

/** Since the last release, oldest first. */
export async function acceptancesOf(
  transaction: Transaction,
  { service, published }: Subject,
  { testSet, version }: TestSetVersionRow,
): Promise<Acceptance[]> {
  const rows = await transaction.rows<Omit<Acceptance, 'acceptedAt'> & { acceptedAt: Date }>(
    `SELECT version, reason, accepted_by AS "acceptedBy", accepted_at AS "acceptedAt" FROM case_acceptances
     WHERE service = $1 AND test_set = $2 AND ${COUNTS}
       AND accepted_at > coalesce($4::timestamptz, '-infinity') ORDER BY seq`,
    [service, testSet, version, published?.publishedAt],
  );
  return rows.map((row) => ({ ...row, acceptedAt: row.acceptedAt.toISOString() }));
}

/**
 * The last version that the gate's owner has agreed to: by first naming the test set in the gate, by accepting its
 * cases, or by a release that passed on them.
 */
export async function agreedVersion(
  transaction: Transaction,
  service: string,
  today: TestSetVersionRow,
): Promise<number> {
  if (today.version === 1) return 1;
  const { at, accepted } = await transaction.one<{ at: Date | null; accepted: number | null }>(
    `SELECT greatest(
         (SELECT min(created_at) FROM gates WHERE service = $1 AND $2 = ANY(test_sets)),
         (SELECT published_at FROM ${RELEASES}
          WHERE service = $1 AND decision->>'verdict' = 'pass' ORDER BY version DESC LIMIT 1)) AS at,
       (SELECT max(version) FROM case_acceptances WHERE service = $1 AND test_set = $2 AND ${COUNTS}) AS accepted`,
    [service, today.testSet, today.version],
  );
  return Math.max(accepted ?? 1, (await versionAt(transaction, today.testSet, at)) ?? 1);
}

/** For each of the rules on a test set: a change of its cases that must be accepted before the rule can pass. */
export async function objectionsToChanges(
  transaction: Transaction,
  service: string,
  evidence: ReadEvidence,
  agreed: number,
  rules: Measurer[],
  people: People,
): Promise<Map<Rule, Objection>> {
  const today = evidence.version;
  const objections = new Map<Rule, Objection>();
  for (const { id, version } of await versionsSince(transaction, service, today, agreed)) {
    if (objections.size === rules.length) break;
    const earlier: EarlierCases = {
      cases: await caseKinds(transaction, id),
      groups: await caseGroups(transaction, id),
      counterpartOf: await counterparts(transaction, id, today.id),
    };
    for (const measurer of rules.filter(({ rule }) => !objections.has(rule))) {
      const lost = { id, positions: lostCases(measurer, earlier), metric: measurer.rule.metric };
      const count = await countFailed(transaction, service, evidence, lost);
      const isRescued = isUnderBarOn(measurer, earlier) || Boolean(people(measurer, keptCases(measurer, earlier)));
      const reason: Message | false =
        count > 0
          ? { code: 'gates.reason.failed-cases-lost', params: { count } }
          : isRescued && { code: 'gates.reason.cases-rescued', params: { version } };
      if (reason)
        objections.set(measurer.rule, {
          verdict: 'inconclusive',
          reason,
          remedy: { code: 'gates.remedy.accept-cases' },
        });
    }
  }
  return objections;
}

/** How many of a version's cases have ever gone wrong for the service, or been failed by people, in any version that holds them unchanged. */
async function countFailed(
  transaction: Transaction,
  service: string,
  { version: { testSet }, knownUntil }: ReadEvidence,
  { id, positions, metric }: { id: string; positions: number[]; metric: string },
): Promise<number> {
  if (positions.length === 0) return 0;
  const wentWrong = metric === 'pass' ? `outcome IN ('failed', 'errored')` : '(attempts.metrics->>$6)::float8 < 1';
  return transaction.value(
    `WITH wrong AS (
       SELECT version_id, position FROM ${RUNS} JOIN ${ATTEMPTS} ON run_id = runs.id
       WHERE service = $1 AND test_set = $2 AND ${wentWrong} AND ${knownBy('$5')}
       UNION
       SELECT version_id, position FROM ${RUNS} JOIN ${LABELS} USING (origin_id)
       WHERE service = $1 AND test_set = $2 AND made_by = 'people' AND verdict = 'fail' AND ${knownBy('$5')}
     ) SELECT count(*)::int FROM unnest($4::int[]) AS lost (position), ${caseAt('$3', 'lost.position')}
       WHERE (digest IN (SELECT digest FROM wrong, ${caseAt('wrong.version_id', 'wrong.position')})) IS TRUE`,
    [service, testSet, id, positions, knownUntil, ...(metric === 'pass' ? [] : [metric])],
  );
}
