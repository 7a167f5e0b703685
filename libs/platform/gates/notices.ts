import type { Notice, TestSetRecord } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { loosenings } from '#rules';
import { RUBRICS } from '../rubrics/index.ts';
import { RUNS } from '../runs/index.ts';
import { casesLost } from '../test-sets/index.ts';
import { versionAt, versionsSince } from './earlier-versions.ts';
import { GateRow } from './entities.ts';
import { NO_EVIDENCE, type ReadEvidence, type Subject } from './evidence-reader.ts';

/**
 * What has been made easier since the service's last release, or since its first results where it has none. It is the
 * same for every spec, so that a new hash hides nothing.
 */
export async function madeEasier(
  transaction: Transaction,
  { service, published }: Subject,
  evidence: ReadEvidence[],
): Promise<Notice[]> {
  const firstStart = `SELECT min(started_at) FROM ${RUNS} WHERE service = $1 AND branch IS NULL`;
  const since = published?.publishedAt ?? (await transaction.value<Date | null>(firstStart, [service]));
  if (!since) return [];

  const gates = await transaction.table(GateRow).find({ where: { service }, order: { version: 'ASC' } });
  const inForce = Math.max(
    0,
    gates.findLastIndex(({ createdAt }) => createdAt <= since),
  );
  const notices = loosenings(
    gates.slice(inForce).map(({ gate, createdBy }) => ({ ...gate, createdBy })),
    (testSet) => evidence.find(({ version }) => version.testSet === testSet) ?? NO_EVIDENCE,
  );
  const changes = await transaction.rows<{ rubric: string; actor: string }>(
    `SELECT DISTINCT name AS rubric, created_by AS actor FROM ${RUBRICS}
     WHERE name = ANY($1) AND version > 1 AND created_at > $2 ORDER BY 1, 2`,
    [evidence.flatMap(({ rubrics }) => rubrics.map(({ rubric }) => rubric)), since],
  );
  for (const params of changes) notices.push({ message: { code: 'gates.notice.rubric', params } });
  for (const { version } of evidence) {
    const { id, testSet } = version;
    const from = (await versionAt(transaction, testSet, since)) ?? 0;
    const earlier = (await versionsSince(transaction, service, version, from)).map((each) => each.id);
    if (!earlier[0]) continue;
    const { removed: added } = await casesLost(transaction, [id], earlier[0]);
    const counts = { ...(await casesLost(transaction, earlier, id)), added };
    for (const how of ['removed', 'changed', 'added'] as const) {
      if (counts[how] > 0)
        notices.push({ message: { code: `gates.notice.${how}`, params: { testSet, count: counts[how] } } });
    }
  }
  return notices;
}

export function noticesOfRecord({ testSet, specsTried, specsTriedOnHoldout, acceptances }: TestSetRecord): Message[] {
  const tried: Message = {
    code: specsTriedOnHoldout > 0 ? 'gates.notice.tried-holdout' : 'gates.notice.tried',
    params: { testSet, count: specsTried, holdout: specsTriedOnHoldout },
  };
  return [
    ...(specsTried > 1 ? [tried] : []),
    ...acceptances.map(({ version, reason, acceptedBy: actor }): Message => {
      return { code: 'gates.notice.accepted', params: { testSet, version, reason, actor } };
    }),
  ];
}

export function noticesOfJudges(evidence: ReadEvidence[]): Message[] {
  const judges = evidence.flatMap((each) => each.judges);
  const models = [...new Set(judges.map(({ model }) => model))];
  const several: Message = { code: 'gates.notice.several-judges', params: { judges: models.join(', ') } };
  return [
    ...(models.length > 1 ? [several] : []),
    ...judges.flatMap(({ model: judge, simulated }): Message[] =>
      simulated ? [{ code: 'gates.notice.simulated', params: { judge } }] : [],
    ),
  ];
}
