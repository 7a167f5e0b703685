import type { CalibratedJudge, JudgeIdentityView, JudgeProvenance, RunProvenanceView } from '#contracts';
import type { Transaction } from '#database';
import { promptVersionOf, wholePrompt } from '#rules';
import { type Caller, reasonFor } from '../access/index.ts';
import { type JudgeIdentity, passedOver } from '../judging/index.ts';
import { calibratedJudges } from '../review/index.ts';
import type { RunRow } from '../runs/index.ts';

/** Holds no text of a case, an answer or a judge, so it can be signed and outlive an erasure. */
export function judgeProvenanceOf({ id, plan, progress: { judging }, results }: RunRow): JudgeProvenance {
  const { enabled, avoidAsJudge, answeredBy, identities } = judging;
  return {
    run: id,
    judged: enabled,
    serviceModels: plan.declaredModels.flatMap((name) => avoidAsJudge.find(({ model }) => model === name) ?? []),
    servedModels: answeredBy,
    avoidAsJudge,
    passedOver: passedOver(judging).map(({ model, families, reason }) => ({ model, families, objection: reason })),
    judges: identities.map((identity) => ({
      ...identityView(identity),
      unscoredCases: results && (results.unscoredCasesByIdentity[identity.id] ?? 0),
    })),
    ...(results?.panel && { panel: results.panel }),
    ...(judging.reused && { reusedVerdicts: judging.reused }),
  };
}

export async function runProvenanceView(
  transaction: Transaction,
  caller: Caller,
  run: RunRow,
): Promise<RunProvenanceView> {
  const provenance = judgeProvenanceOf(run);
  const version = promptVersionOf(run.plan);
  // Only today's prompt is known.
  const isKnown = run.progress.judging.identities.some(({ host, promptVersion }) => !host && promptVersion === version);
  return {
    ...provenance,
    judges: await withCalibration(transaction, provenance.judges),
    passedOver: passedOver(run.progress.judging).map((each) => ({ ...each, reason: reasonFor(caller, each.reason) })),
    prompts: isKnown ? [{ version, ...wholePrompt(run.plan.language) }] : [],
  };
}

export async function withCalibration<Judge extends JudgeIdentityView>(
  transaction: Transaction,
  judges: Judge[],
): Promise<(Judge & CalibratedJudge)[]> {
  const calibrated = await calibratedJudges(transaction, judges);
  return judges.flatMap((judge) =>
    calibrated.filter(({ id }) => id === judge.id).map((each) => ({ ...judge, ...each })),
  );
}

export function identityView(identity: JudgeIdentity): JudgeIdentityView {
  const { id, model, servedModel, families, promptVersion, parameters, simulated, members } = identity;
  return {
    id,
    model,
    servedModel,
    families,
    promptVersion,
    ...(parameters && { parameters }),
    simulated,
    ...(members && { members }),
  };
}
