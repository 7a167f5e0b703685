import type { Decision, DecisionView, RunOutline, VersionSummary, VersionView } from '#contracts';
import type { Transaction } from '#database';
import { classIn, describeCalibration, describeRule, wordedNotice } from '#rules';
import { type Caller, reasonFor } from '../access/index.ts';
import type { RunRow } from '../runs/index.ts';
import type { ServiceVersionRow } from '../services/index.ts';
import { findVersion, hiddenId, wordingsAt } from '../test-sets/index.ts';

function decisionView(caller: Caller, decision: Decision): DecisionView {
  const { language = 'en' } = caller;
  const { controls: _controls, ...shown } = decision;
  return {
    ...shown,
    reason: reasonFor(caller, decision.reason),
    remedy: decision.remedy && reasonFor(caller, decision.remedy),
    testSets: decision.testSets ?? [],
    rules: decision.rules.map(({ reason, remedy, objection: _objection, ...rest }) => ({
      ...rest,
      description: describeRule(language, rest.rule),
      basis: rest.rule.basis,
      reason: reasonFor(caller, reason),
      remedy: remedy && reasonFor(caller, remedy),
    })),
    judges: decision.judges.map((judge) => ({
      ...judge,
      summary: reasonFor(caller, describeCalibration(judge.calibration)),
    })),
    notices: decision.notices.map((notice) => reasonFor(caller, wordedNotice(language, notice))),
  };
}

/** With the ids of the cases that cannot tell, as the caller knows them. A stored decision holds no id. */
export async function liveDecisionView(
  transaction: Transaction,
  caller: Caller,
  decision: Decision,
): Promise<DecisionView> {
  const view = decisionView(caller, decision);
  if (decision.remedy?.code !== 'gates.remedy.sharpen-cases') return view;
  const cannotTell: DecisionView['cannotTell'] = [];
  for (const { testSet, passed } of decision.controls ?? []) {
    if (passed.length === 0) continue;
    const { id } = await findVersion(transaction, testSet, undefined, decision.branch);
    cannotTell.push({ testSet, cases: await idsAt(transaction, caller, id, passed) });
  }
  return { ...view, cannotTell };
}

/** In the order given, as the caller knows them. */
export async function idsAt(
  transaction: Transaction,
  caller: Caller,
  versionId: string,
  positions: number[],
): Promise<string[]> {
  const wordings = await wordingsAt(transaction, caller, versionId, positions);
  const ids = new Map(wordings.map((each) => [each.position, each.shown ? each.id : hiddenId(each)]));
  return positions.map((position) => ids.get(position) ?? '');
}

export function versionSummary(row: ServiceVersionRow): VersionSummary {
  const { service, version, specHash, override, recorded, publishedBy, withdrawal } = row;
  const verdict = row.decision?.verdict ?? null;
  return {
    service,
    version,
    specHash,
    verdict,
    override,
    recorded,
    publishedBy,
    publishedAt: row.publishedAt.toISOString(),
    withdrawal,
  };
}

export function versionView(caller: Caller, row: ServiceVersionRow): VersionView {
  return { ...versionSummary(row), spec: row.spec, decision: row.decision && decisionView(caller, row.decision) };
}

export function runOutline(run: RunRow): RunOutline {
  const { id, testSet, specHash, environment, progress } = run;
  return {
    id,
    testSet,
    testSetVersion: run.plan.testSetVersion,
    specHash,
    environment,
    counts: progress.counts,
    metrics: Object.fromEntries(Object.entries(run.results?.metrics ?? {}).filter(([name]) => !classIn(name))),
    simulatedJudge: progress.judging.identities.some(({ simulated }) => simulated),
    endedAt: (run.endedAt ?? run.createdAt).toISOString(),
  };
}
