import type { CalibratedJudge } from '#contracts';
import type { Transaction } from '#database';
import { isPromptInUse } from '#rules';
import type { Models } from '../model-policy/index.ts';
import { ATTEMPTS, type RunRow, RUNS } from '../runs/index.ts';

type Identity = Omit<CalibratedJudge, 'calibration' | 'rubrics'>;
export type UsedIdentity = Identity & { lastUsedAt: Date };

/** The tenant's judge identities, the most recently used first. A derived run lists its parent's before its own. */
export async function usedIdentities(transaction: Transaction): Promise<UsedIdentity[]> {
  const rows = await transaction.rows<Omit<UsedIdentity, 'parameters'> & { parameters: string | null }>(
    // Most runs have the same judges, so each list of them is taken apart once.
    `SELECT id, model, "servedModel", "promptVersion", parameters, simulated, "lastUsedAt" FROM (
       SELECT DISTINCT ON (judge.id) judge.*, seq, created_at AS "lastUsedAt"
       FROM (SELECT judge_identities::text AS identities, max(seq) AS seq FROM ${RUNS} GROUP BY 1) AS lists
       JOIN ${RUNS} USING (seq), ROWS FROM (json_to_recordset(identities::json)
         AS (id text, model text, "servedModel" text, "promptVersion" text, parameters text, simulated boolean))
         WITH ORDINALITY AS judge
       ORDER BY judge.id, seq DESC
     ) AS used ORDER BY seq DESC, ordinality DESC`,
  );
  return answering(rows.map(({ parameters, ...identity }) => ({ ...identity, ...(parameters && { parameters }) })));
}

/** A judge's failed calls have an identity with no served model. It is left out once the judge has answered. */
function answering<Judge extends Identity>(identities: Judge[]): Judge[] {
  return identities.filter(
    ({ model, servedModel }) =>
      servedModel !== null || !identities.some((other) => other.model === model && other.servedModel !== null),
  );
}

/** By a judge's name, the identity that it last answered as with the present prompt and parameters. */
export function currentIdentities(models: Models, used: UsedIdentity[]): Map<string, UsedIdentity> {
  const prompted = used.filter(
    ({ model, promptVersion, parameters }) =>
      isPromptInUse(promptVersion) && parameters === models.parametersInIdentity(model),
  );
  return new Map(prompted.toReversed().map((identity) => [identity.model, identity]));
}

/** Those whose verdicts the run holds. A derived run also remembers its parent's, which it may have replaced. */
export async function judgesOf(transaction: Transaction, { id, derivedFrom, progress }: RunRow): Promise<Identity[]> {
  const identities = answering(progress.judging.identities);
  if (!derivedFrom) return identities;
  const lists = await transaction.column<string>(`SELECT DISTINCT judges FROM ${ATTEMPTS} WHERE run_id = $1`, [id]);
  const held = new Set(lists.flatMap((judges) => judges.split(' ')));
  return identities.filter((identity) => held.has(identity.id));
}
