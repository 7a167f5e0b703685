import type { Agreement, CalibratedJudge, Calibration, RubricVersion, Verdict } from '#contracts';
import type { Transaction } from '#database';
import { calibrate, listsBy, NO_AGREEMENT } from '#rules';
import { joinAttempts } from '../runs/index.ts';
import { columnsOf } from '../setup/index.ts';
import { judgeVerdict, topicOf, usesVersion } from './topics.ts';
import { inUnfinishedRuns } from './unfinished.ts';

/**
 * SQL for the answers whose labels on the topic `$2` meet `which`, and that a judge in `$1` has given a verdict on. The same answer to the
 * same case counts once, whichever run gave it, and by its first verdict, so that judging it again cannot improve the
 * judge's record. Labels that conflict give `unsure`.
 */
export function labelledVerdicts(which: string): string {
  return `
    SELECT DISTINCT ON (judge, digest) * FROM (
      SELECT attempts.judges AS judge, digest, labels.seq, runs.seq AS run_seq, runs.id AS run_id,
        labels.position, labels.repetition, ${judgeVerdict('$2')} AS verdict, label
      FROM (SELECT *, CASE WHEN min(verdict) OVER same = max(verdict) OVER same THEN verdict ELSE 'unsure' END AS label
            FROM labels WHERE topic = $2 AND ${which} WINDOW same AS (PARTITION BY digest)) AS labels
      ${joinAttempts('labels')}
      WHERE runs.ended_at IS NOT NULL AND attempts.judges = ANY($1) AND ${usesVersion('$2')}
    ) AS judged WHERE verdict IS NOT NULL ORDER BY judge, digest, seq, run_seq`;
}

interface Cell {
  label: Verdict;
  verdict: 'pass' | 'fail';
  count: number;
}

function agreementOf(cells: Cell[]): Agreement {
  const count = (label: Verdict, verdict: Verdict): number =>
    cells.find((cell) => cell.label === label && cell.verdict === verdict)?.count ?? 0;
  const row = (label: Verdict): [number, number] => [count(label, 'pass'), count(label, 'fail')];
  return { table: [row('pass'), row('fail')], unsettled: row('unsure') };
}

/** By judge identity. A judge that has scored no labelled answer is absent. */
export async function agreements(
  transaction: Transaction,
  judges: { id: string }[],
  madeBy: 'people' | 'model',
  topic = '',
): Promise<Map<string, Agreement>> {
  if (judges.length === 0) return new Map();
  const found = await transaction.rows<{ judge: string; cells: Cell[] }>(
    `SELECT judge, json_agg(cells) AS cells FROM (
       SELECT judge, label, verdict, count(*)::int
       FROM (${labelledVerdicts(madeBy === 'people' ? 'calibrates' : `made_by = 'model'`)}) AS pairs GROUP BY 1, 2, 3
     ) AS cells GROUP BY judge`,
    [...columnsOf(judges, 'id'), topic],
  );
  return new Map(found.map(({ judge, cells }) => [judge, agreementOf(cells)]));
}

/** The digests of the answers that calibrate, and that the identity has given a verdict on. */
export async function scoredDigests(transaction: Transaction, id: string, topic = ''): Promise<Set<string>> {
  const statement = `SELECT digest FROM (${labelledVerdicts('calibrates')}) AS scored`;
  return new Set(await transaction.column<string>(statement, [[id], topic]));
}

type Identity = Omit<CalibratedJudge, 'calibration'> & { host?: true };

/** Each identity once, with its calibration as it stands, and one for each of these rubrics. */
export async function calibratedJudges(
  transaction: Transaction,
  identities: Identity[],
  rubrics: RubricVersion[] = [],
): Promise<CalibratedJudge[]> {
  const judges = [...new Map(identities.map((identity) => [identity.id, identity])).values()];
  const general = await calibrationsOn(transaction, judges, '');
  const ofRubrics = new Map<string, RubricVersion & { calibrationOf: typeof general }>();
  for (const { rubric, version } of rubrics)
    if (!ofRubrics.has(rubric)) {
      const calibrationOf = await calibrationsOn(transaction, judges, topicOf({ rubric, version }));
      ofRubrics.set(rubric, { rubric, version, calibrationOf });
    }
  return judges.map(({ id, model, servedModel, promptVersion, parameters, simulated, host }) => {
    const own = [...ofRubrics.values()].map(({ calibrationOf, ...rubric }) => ({
      ...rubric,
      calibration: calibrationOf(id),
    }));
    return {
      id,
      model,
      servedModel,
      promptVersion,
      ...(parameters && { parameters }),
      simulated,
      calibration: general(id),
      ...(own.length > 0 && !host && { rubrics: own }),
    };
  });
}

async function calibrationsOn(
  transaction: Transaction,
  judges: Identity[],
  topic: string,
): Promise<(id: string) => Calibration> {
  const found = await agreements(transaction, judges, 'people', topic);
  const unfinished = found.size > 0 ? await inUnfinishedRuns(transaction, judges, topic) : [];
  for (const [id, begun] of listsBy(unfinished, ({ judge }) => judge)) {
    const scored = await scoredDigests(transaction, id, topic);
    const owed = begun.filter(({ digest }) => !scored.has(digest));
    const passes = owed.filter(({ label }) => label === 'pass').length;
    if (owed.length > 0)
      found.set(id, { ...(found.get(id) ?? NO_AGREEMENT), unfinished: [passes, owed.length - passes] });
  }
  return (id) => calibrate(found.get(id) ?? NO_AGREEMENT);
}
